"""Jobs, workers and farms. The process that runs a batch never loads bpy: only its workers do."""
