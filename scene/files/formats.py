"""The kinds of file that scenes come from and go to. No bpy, so a batch is planned without it."""

IMPORTERS = {
    ".glb": "import_scene.gltf",
    ".gltf": "import_scene.gltf",
    ".fbx": "wm.fbx_import",
    ".obj": "wm.obj_import",
    **dict.fromkeys((".usd", ".usda", ".usdc", ".usdz"), "wm.usd_import"),
}
SCENES = (".blend", *IMPORTERS)

PICTURES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".exr": "OPEN_EXR"}
MOVIE = ".mp4"
RENDERS = (*PICTURES, MOVIE)
OUTPUTS = (*RENDERS, ".blend", ".glb")
