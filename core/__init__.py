"""What every layer shares: errors, parameters, catalogs and safe output files. Nothing here imports bpy."""
