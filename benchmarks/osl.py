"""What each material costs to render as OSL, beside its nodes."""

import statistics

from shading import render_seconds, rig

import scaena


def main() -> None:
    scene, ratios = rig(), []
    scene.cycles.samples = 8
    for name in scaena.catalog()["materials"]:
        material = scaena.create_material(name)
        nodes = render_seconds(scene, material)
        scaena.use_osl(material)
        ratios.append(render_seconds(scene, material) / nodes)
        scaena.use_osl(material, False)
        print(f"{name:14} OSL takes {ratios[-1]:.2f}x the time of the nodes, its compilation included")
    print(f"{'median':14} {statistics.median(ratios):.2f}x")


if __name__ == "__main__":
    main()
