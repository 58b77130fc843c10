"""A render or an export that is known to come out wrong fails by name, and one that is not affected goes ahead."""

import shutil

import bpy
import pytest
from batch_scenes import column_of, slider, write_jobs
from helpers import add, block_counts, read_image, save_and_reload

import scaena
from scaena import ScaenaError
from scaena.cli import main
from scaena.scene import modifiers


@pytest.fixture(autouse=True)
def square(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scene.render.compositor_device = "CPU"
    return slider(scene)


def picture(path, color=(0, 1, 0, 1)):
    image = bpy.data.images.new("new", 8, 8)
    image.pixels = color * 64
    image.save(filepath=str(path))
    bpy.data.images.remove(image)
    return path


def lost(name="gone.png", source="FILE"):
    image = bpy.data.images.new("Lost", 4, 4)
    image.source, image.filepath = source, f"//{name}"
    return image


def textured(owner, image, kind="ShaderNodeTexImage"):
    tree = owner.node_tree
    node = tree.nodes.new(kind)
    node.image = image
    tree.links.new(
        node.outputs[0], next(n for n in tree.nodes if n.type in ("BSDF_PRINCIPLED", "BACKGROUND")).inputs[0]
    )
    return node


def painted(image=None):
    textured(material := bpy.data.materials.new("Paint"), image or lost())
    return material


def geometry_node(ob, kind):
    tree = bpy.data.node_groups.new("Nodes", "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    node = tree.nodes.new(kind)
    if node.inputs[0].type == "GEOMETRY":
        tree.links.new(tree.nodes.new("NodeGroupInput").outputs[0], node.inputs[0])
    tree.links.new(next(s for s in node.outputs if s.type == "GEOMETRY"), tree.nodes.new("NodeGroupOutput").inputs[0])
    ob.modifiers.new("Nodes", "NODES").node_group = tree
    return node


def out_of_the_scene(ob):
    bpy.context.scene.collection.objects.unlink(ob)
    return ob


def one_tile_of_two(scene, folder):
    picture(folder / "t.1001.png")
    image = bpy.data.images.load(str(picture(folder / "t.1002.png")))
    image.source = "TILED"
    image.reload()
    (folder / "t.1002.png").unlink()
    add("cube", painted(image))


def set_by_nodes(scene, folder):
    geometry_node(add("cube"), "GeometryNodeSetMaterial").inputs["Material"].default_value = painted()


def given_to_a_modifier(scene, folder):
    prop, host = out_of_the_scene(add("cube", painted())), add("cube")
    tree = (node := geometry_node(host, "GeometryNodeObjectInfo")).id_data
    tree.interface.new_socket("Prop", socket_type="NodeSocketObject")
    tree.links.new(tree.nodes.new("NodeGroupInput").outputs["Prop"], node.inputs[0])
    modifiers.setting(host.modifiers[0], "prop").value = prop


def instanced(scene, folder):
    bpy.data.collections.new("Kit").objects.link(out_of_the_scene(add("cube", painted())))
    bpy.ops.object.collection_instance_add(collection="Kit")


def as_particles(scene, folder):
    prop = out_of_the_scene(add("cube", painted()))
    prop.use_fake_user = True
    settings = add("plane").modifiers.new("Hair", "PARTICLE_SYSTEM").particle_system.settings
    settings.render_type, settings.instance_object = "OBJECT", prop


def displacing(scene, folder):
    texture = add("cube").modifiers.new("Displace", "DISPLACE").texture = bpy.data.textures.new("Height", "IMAGE")
    texture.image = lost()


def a_font(scene, folder):
    shutil.copy(f"{bpy.utils.system_resource('DATAFILES')}/fonts/Inter.woff2", folder / "face.woff2")
    bpy.ops.object.text_add()
    bpy.context.object.data.font = bpy.data.fonts.load(str(folder / "face.woff2"))
    (folder / "face.woff2").unlink()


def a_volume(scene, folder):
    bpy.ops.object.volume_add()
    bpy.context.object.data.filepath = "//smoke.vdb"


def an_alembic_cache(scene, folder):
    cube = add("cube")
    bpy.ops.wm.alembic_export(filepath=str(folder / "flag.abc"), end=1, as_background_job=False)
    bpy.ops.cachefile.open(filepath=str(folder / "flag.abc"))
    cube.modifiers.new("Cache", "MESH_SEQUENCE_CACHE").cache_file = bpy.data.cache_files[0]
    bpy.data.cache_files[0].filepath = "//moved.abc"


def a_baked_cloth(scene, folder):
    cache = add("plane").modifiers.new("Cloth", "CLOTH").point_cache
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "shot.blend"))
    cache.use_disk_cache, cache.frame_end = True, 2
    bpy.ops.ptcache.bake_all()
    shutil.rmtree(folder / "blendcache_shot")


def a_light_profile(scene, folder):
    bpy.ops.object.light_add()
    tree = bpy.context.object.data.node_tree
    node = tree.nodes.new("ShaderNodeTexIES")
    node.mode, node.filepath = "EXTERNAL", "//lamp.ies"
    tree.links.new(node.outputs[0], next(n for n in tree.nodes if n.type == "EMISSION").inputs[1])


def a_renamed_collection(scene, folder):
    kit = bpy.data.collections.new("Trees")
    bpy.data.libraries.write(library := str(folder / "kit.blend"), {kit})
    with bpy.data.libraries.load(library, link=True) as (_, wanted):
        wanted.collections = ["Trees"]
    scene.collection.children.link(wanted.collections[0])
    kit.name = "Trees v2"
    bpy.data.libraries.write(str(folder / "new.blend"), {kit})
    (folder / "new.blend").replace(library)


def a_plate(scene, folder):
    scaena.set_lens("neutral")
    tree = next(tree for tree in bpy.data.node_groups if tree.name == "Scaena Compositor")
    node = tree.nodes.new("CompositorNodeImage")
    node.image = lost()
    tree.links.new(node.outputs[0], next(n for n in tree.nodes if n.type == "GROUP").inputs[0])


def with_bytes(data):
    def build(scene, folder):
        (folder / "bad.png").write_bytes(data(picture(folder / "bad.png").read_bytes()))
        add("cube", painted(lost("bad.png")))

    return build


def imported_by_nodes(scene, folder):
    geometry_node(add("cube"), "GeometryNodeImportOBJ").inputs[0].default_value = "//rock.obj"


BOTH = {
    "'Paint' needs image 'Lost', but //gone.png is missing": lambda scene, folder: add("cube", painted()),
    "'Blue' needs image 'Lost'": lambda scene, folder: textured(scene.world, lost(), "ShaderNodeTexEnvironment"),
    "but //t.1002.png is missing": one_tile_of_two,
    "//clip.mp4 is missing": lambda scene, folder: add("cube", painted(lost("clip.mp4", "MOVIE"))),
    "material 'Paint'": set_by_nodes,
    "material 'Paint' needs": given_to_a_modifier,
    "'Paint' needs image": instanced,
    "needs image 'Lost'": as_particles,
    "object 'Cube' needs image 'Lost'": displacing,
    "face.woff2 is missing": a_font,
    "//moved.abc is missing": an_alembic_cache,
    "//blendcache_shot is missing": a_baked_cloth,
    "//lamp.ies is missing": a_light_profile,
    "//rock.obj is missing": imported_by_nodes,
    "collection 'Trees' is linked from //kit.blend, which no longer has it": a_renamed_collection,
    "//bad.png is damaged": with_bytes(lambda data: data[:-20]),
    "bad.png is damaged": with_bytes(lambda data: b"version https://git-lfs.github.com/spec/v1\n"),
    "bad.png is empty": with_bytes(lambda data: b""),
}
RENDER_ONLY = {"//smoke.vdb is missing": a_volume, "scene 'Scene' needs image 'Lost'": a_plate}


@pytest.mark.smoke
@pytest.mark.parametrize("message", [*BOTH, *RENDER_ONLY])
def test_what_is_missing_is_named_before_any_work(scene, tmp_path, message):
    (BOTH | RENDER_ONLY)[message](scene, tmp_path)
    save_and_reload(tmp_path / "shot.blend")
    before = block_counts()
    with pytest.raises(ScaenaError, match=f"Cannot render: .*{message}"):
        scaena.render("out/a.png")
    if message in BOTH:
        with pytest.raises(ScaenaError, match=f"Cannot export: .*{message}"):
            scaena.export_gltf("out/a.glb")
    assert not (tmp_path / "out").exists() and block_counts() == before


def test_what_does_not_show_does_not_count(scene, square, tmp_path):
    scaena.render("expected.png")
    square.active_material.node_tree.nodes.new("ShaderNodeTexImage").image = lost()
    textured(square.active_material, lost()).mute = True
    square.data.materials.append(painted())
    add("cube", painted()).hide_render = True
    scene.collection.children.link(off := bpy.data.collections.new("Off"))
    off.objects.link(out_of_the_scene(add("cube", painted())))
    bpy.context.view_layer.layer_collection.children["Off"].exclude = True
    displace = square.modifiers.new("Displace", "DISPLACE")
    displace.texture, displace.show_render = bpy.data.textures.new("Height", "IMAGE"), False
    displace.texture.image = lost()
    square.constraints.new("COPY_SCALE").target = out_of_the_scene(add("cube", painted()))
    bpy.ops.object.empty_add(type="IMAGE")
    bpy.context.object.data = lost()
    scene.camera.data.background_images.new().image = lost()
    bpy.data.scenes.new("Other").collection.objects.link(out_of_the_scene(add("cube", painted())))
    bpy.data.objects["Cube"].driver_add("location", 0).driver.expression = "noise.random()"
    square.driver_add("hide_viewport").driver.expression = "noise.random() > 2"
    save_and_reload(tmp_path / "shot.blend")
    assert scaena.render("a.png").warnings == []
    assert column_of(read_image(tmp_path / "a.png")) == 4


def test_a_material_that_a_look_has_replaced_does_not_count(scene):
    scaena.set_role(add("cube", painted()), "wall")
    scaena.apply_look("golden-hour", atmosphere=False)
    assert scaena.render("a.png", size=(4, 4), samples=1).warnings == []


@pytest.mark.quick
def test_a_loaded_picture_still_needs_its_file_and_a_painted_one_does_not(tmp_path):
    image = bpy.data.images.load(str(picture(tmp_path / "wood.png")))
    add("cube", painted(image))
    assert image.pixels[1] == 1
    (tmp_path / "wood.png").unlink()
    with pytest.raises(ScaenaError, match=r"wood\.png is missing"):
        scaena.render("a.png")
    image.pixels = (1, 0, 0, 1) * 64
    scaena.render("a.png")
    red, green, blue, _ = read_image(tmp_path / "a.png")[16, 32]
    assert red > 0.1 and max(green, blue) < red


def test_a_sequence_needs_the_frames_that_are_rendered(scene, tmp_path):
    for number in (11, 12, 14):
        picture(tmp_path / f"fire_{number:03}.png")
    user = textured(scene.world, lost("fire_011.png", "SEQUENCE")).image_user
    user.frame_duration, user.frame_start, user.frame_offset = 4, 1, 10
    save_and_reload(tmp_path / "shot.blend")
    with pytest.raises(ScaenaError, match=r"but //fire_013\.png is missing\."):
        scaena.render("f#.png", frames="1-6")
    assert not (tmp_path / "f1.png").exists()
    scaena.render("f#.png", frames="1,2,4,6")
    assert read_image(tmp_path / "f6.png")[2, 60, :3] == pytest.approx((0, 1, 0), abs=0.02)


def test_strips_take_the_place_of_the_scene(scene, tmp_path):
    add("cube", painted())
    strip = scene.sequence_editor_create().strips.new_image("Title", str(picture(tmp_path / "t1.png")), 1, 1)
    strip.elements.append("t2.png")
    scaena.render("a.png")
    assert read_image(tmp_path / "a.png")[16, 32, :3] == pytest.approx((0, 1, 0), abs=0.02)
    with pytest.raises(ScaenaError, match=r"strip 'Title', but .*t2\.png is missing"):
        scaena.render("a.png", frames=2)


def test_an_object_that_appears_later_counts(scene):
    cube = add("cube", painted())
    for frame, cube.hide_render in ((5, False), (1, True)):
        cube.keyframe_insert("hide_render", frame=frame)
    with pytest.raises(ScaenaError, match="'Paint'"):
        scaena.render("a.mp4")


def test_the_error_of_an_effect_stops_a_render_on_its_frame(scene):
    ground = scaena.add_effect("debris", on=add("plane", size=100, location=(0, 0, -200)), density=0.001)
    ground.hide_viewport, density = True, scaena.effect_input(ground, "density")
    for frame, density.value in ((2, 10_000), (1, 0.001)):
        density.keyframe_insert("value", frame=frame)
    with pytest.raises(ScaenaError, match=r"render frame 2: modifier 'Scaena Debris' of object 'Plane.001'.*density"):
        scaena.render("f#.png", frames="1-2")
    scene.frame_set(2)
    with pytest.raises(ScaenaError, match=r"Cannot export: .*2,000,000 scraps"):
        scaena.export_gltf("a.glb")
    assert ground.hide_viewport


def test_a_lens_that_is_off_is_an_error_only_if_it_holds_the_view(scene):
    scaena.set_lens("neutral", vignette=0.5)
    scene.render.use_compositing = False
    assert "Compositing is off" in scaena.render("a.png").notes[0]
    scaena.remove_lens()
    scaena.set_lens("night")
    scene.render.use_compositing = False
    with pytest.raises(ScaenaError, match="Compositing is off"):
        scaena.render("a.png")
    assert "Compositing is off" in scaena.render("a.png", ignore_problems=True).warnings[0]


def test_problems_can_be_ignored_everywhere(addon, tmp_path, capfd):
    add("cube", painted(), location=(3, 0, 0))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    line = "Material 'Paint' needs image 'Lost', but //gone.png is missing"
    assert scaena.render("a.png", ignore_problems=True).warnings == [line]
    with pytest.raises(RuntimeError, match="'Lost'"):
        bpy.ops.scaena.export_gltf(filepath=str(tmp_path / "a.glb"))
    assert bpy.ops.scaena.export_gltf(filepath=str(tmp_path / "a.glb"), ignore_problems=True) == {"FINISHED"}
    for words in ("render a.blend -o b.png", "export a.blend -o b.glb", "remove look a.blend -o c.png"):
        assert main(words.split()) == 1
        assert main([*words.split(), "--ignore-problems"]) == 0
        assert f"Warning: {line}" in capfd.readouterr().out


def test_a_batch_ignores_problems_only_while_it_is_told_to(tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "good.blend"))
    add("cube", painted(), location=(3, 0, 0))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "bad.blend"))
    job = {"input": ["good.blend", "bad.blend"], "output": "{input}.png"}

    def statuses(job, **options):
        return [row["status"] for row in scaena.run_batch(write_jobs(tmp_path, job), **options).tasks]

    assert statuses(job, ignore_problems=True) == ["done", "done"]
    assert statuses(job | {"ignore_problems": True}) == ["skipped", "skipped"]
    assert statuses(job) == ["skipped", "failed"]


@pytest.mark.smoke
def test_a_python_driver_needs_trust(square, tmp_path, capfd):
    square.animation_data_clear()
    square.driver_add("location", 0).driver.expression = "bpy.app.version[0] * 0 + frame - 4"
    square.driver_add("location", 1).driver.expression = "lerp(0, 0, frame) ** 2"  # Blender runs this untrusted.
    square.hide_viewport = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    words = ["render", "a.blend", "--frames", "1,3", "-o", "f#.png"]
    for each in (words, ["export", "a.blend", "-o", "a.glb"]):
        assert main(each) == 1
        error = capfd.readouterr().err
        assert error.count("the driver on location of object 'Plane'") == 1 and "--trust-scripts" in error
    assert main([*words, "--trust-scripts"]) == 0
    assert [column_of(read_image(tmp_path / f"f{frame}.png")) for frame in (1, 3)] == [8, 24]
    assert main(["remove", "look", "a.blend", "-y", "-o", "b.png"]) == 0


def test_trust_ends_with_its_job(scene, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "plain.blend"))
    script = bpy.data.texts.new("move.py")
    script.write(
        "import bpy\n@bpy.app.handlers.persistent\ndef move(scene, *_):\n    scene.camera.location.x = -2\n"
        "bpy.app.handlers.frame_change_pre.append(move)\n"
    )
    script.use_module = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    jobs = write_jobs(
        tmp_path,
        {"input": "a.blend", "output": "trusted.png", "trust_scripts": True},
        {"input": "plain.blend", "output": "plain.png"},
        {"input": "a.blend", "output": "blocked.png"},
    )
    (error,) = scaena.run_batch(jobs).errors
    assert error.startswith("blocked.png: Cannot render: script 'move.py' acts on each frame")
    assert [column_of(read_image(tmp_path / name)) for name in ("trusted.png", "plain.png")] == [20, 4]
    scaena.write_openjd(jobs, "bundle", trust_scripts=True)
    assert main(["batch", "bundle/tasks/3.json"]) == 0
    assert column_of(read_image(tmp_path / "blocked.png")) == 20
