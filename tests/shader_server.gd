# Draws a mesh with a shader, and saves what it gives Godot's lighting. Each line of input names a job's folder.
extends SceneTree

func _initialize():
	serve()

func vector(a):
	return Vector3(a[0], a[1], a[2])

func placed(m):
	return Transform3D(vector(m[0]), vector(m[1]), vector(m[2]), vector(m[3]))

func mesh_of(job):
	var arrays = []
	var format = 0
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(job.positions.map(vector))
	arrays[Mesh.ARRAY_NORMAL] = PackedVector3Array(job.normals.map(vector))
	arrays[Mesh.ARRAY_TANGENT] = PackedFloat32Array(job.tangents)
	arrays[Mesh.ARRAY_TEX_UV] = PackedVector2Array(job.uv.map(func(a): return Vector2(a[0], a[1])))
	arrays[Mesh.ARRAY_TEX_UV2] = PackedVector2Array(job.uv2.map(func(a): return Vector2(a[0], a[1])))
	arrays[Mesh.ARRAY_COLOR] = PackedColorArray(job.colors.map(func(a): return Color(a[0], a[1], a[2], a[3])))
	for i in 4:
		arrays[Mesh.ARRAY_CUSTOM0 + i] = PackedFloat32Array(job.custom[i])
		format |= Mesh.ARRAY_CUSTOM_RGBA_FLOAT << (Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT + i * Mesh.ARRAY_FORMAT_CUSTOM_BITS)
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, format)
	return mesh

func serve():
	var view = SubViewport.new()
	var camera = Camera3D.new()
	var shown = MeshInstance3D.new()
	view.use_hdr_2d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.own_world_3d = true
	RenderingServer.set_default_clear_color(Color.BLACK)
	root.add_child(view)
	view.add_child(camera)
	view.add_child(shown)
	var folder = OS.read_string_from_stdin().strip_edges()
	while folder:
		var job = JSON.parse_string(FileAccess.get_file_as_string(folder + "/job.json"))
		var material = ShaderMaterial.new()
		material.shader = Shader.new()
		material.shader.code = job.shader
		for name in job.values:
			material.set_shader_parameter(name, job.values[name])
		for name in job.images:
			material.set_shader_parameter(name, ImageTexture.create_from_image(Image.load_from_file(job.images[name])))
		view.size = Vector2i(job.size[0], job.size[1])
		camera.transform = placed(job.camera)
		camera.keep_aspect = Camera3D.KEEP_WIDTH
		camera.set_orthogonal(job.width, 0.1, 100.0)
		shown.transform = placed(job.object)
		shown.mesh = mesh_of(job)
		shown.material_override = material
		for probe in int(job.probes):
			material.set_shader_parameter("probe", probe)
			await process_frame
			await RenderingServer.frame_post_draw
			var picture = view.get_texture().get_image()
			picture.convert(Image.FORMAT_RGBF)
			var file = FileAccess.open(folder + "/%d.raw" % probe, FileAccess.WRITE)
			file.store_buffer(picture.get_data())
			file.close()
		printerr("job done")
		folder = OS.read_string_from_stdin().strip_edges()
	quit()
