"""Amends the GLB that Blender's exporter wrote."""

import json
import struct
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..scene.meshes import Array

_NAMED = ("scenes", "nodes", "meshes", "materials", "images", "animations")
_COLOR_TYPES = {5121: ("u1", 255), 5123: ("<u2", 65535), 5126: ("<f4", 1)}  # By component type, each with its white.


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.document: dict[str, Any] = json.loads(data[20 : 20 + length])
        starts = ((28 + length + view.get("byteOffset", 0), view) for view in self.document.get("bufferViews", ()))
        self._views = [data[start : start + view["byteLength"]] for start, view in starts]

    def append(self, kind: str, item: dict[str, Any]) -> int:
        self.document.setdefault(kind, []).append(item)
        return len(self.document[kind]) - 1

    def view(self, values: Array) -> int:
        """A buffer view of new floats."""
        self._views.append(values.astype("<f4").tobytes())
        return self.append("bufferViews", {"buffer": 0})

    def change_colors(self, change: Callable[[Array], Array]) -> None:
        """Pass the red, green and blue of all vertex colours, from 0 to 1, through a function."""
        parts = (part for mesh in self.document.get("meshes", ()) for part in mesh["primitives"])
        for index in {index for part in parts for name, index in part["attributes"].items() if name[:6] == "COLOR_"}:
            if "bufferView" in (found := self.document["accessors"][index]):
                kind, white = _COLOR_TYPES[found["componentType"]]
                colors = np.frombuffer(self._views[found["bufferView"]], kind).reshape(found["count"], -1) / white
                colors[:, :3] = change(colors[:, :3]).clip(0, 1)
                stored = colors if white == 1 else np.rint(colors * white)
                self._views[found["bufferView"]] = stored.astype(kind).tobytes()

    def narrow_colors(self) -> None:
        """Store vertex colours as whole numbers, in 8 bits if they are bright enough to bear it."""
        parts = (part for mesh in self.document.get("meshes", ()) for part in mesh["primitives"])
        for index in {part["attributes"].get("COLOR_0") for part in parts} - {None}:
            found = self.document["accessors"][index]
            if (found["componentType"], found["type"]) == (5126, "VEC3") and "bufferView" in found:
                colors = np.ones((found["count"], 4))
                colors[:, :3] = np.frombuffer(self._views[found["bufferView"]], "<f4").reshape(-1, 3).clip(0, 1)
                code, kind = (5121, "u1") if np.percentile(colors[:, :3], 10) > 0.1 else (5123, "<u2")
                self._views[found["bufferView"]] = np.rint(colors * np.iinfo(kind).max).astype(kind).tobytes()
                found |= {"componentType": code, "type": "VEC4", "normalized": True}

    def narrow_uvs(self) -> None:
        """Store the UVs of atlases in 16 bits, which is an eighth of a texel in the largest."""
        materials = self.document.get("materials", [])
        atlases = {
            i for i, each in enumerate(materials) if each.get("extras", {}).get("scaena", {}).get("layout") == "atlas"
        }
        parts = (part for mesh in self.document.get("meshes", ()) for part in mesh["primitives"])
        for index in {part["attributes"].get("TEXCOORD_0") for part in parts if part.get("material") in atlases} - {
            None
        }:
            found = self.document["accessors"][index]
            uv = np.frombuffer(self._views[found["bufferView"]], "<f4").clip(0, 1)
            self._views[found["bufferView"]] = np.rint(uv * 65535).astype("<u2").tobytes()
            found |= {"componentType": 5123, "normalized": True}

    def accessor(self, view: int, count: int, width: int, skip: int = 0, **extra: object) -> int:
        """Of `count` items in a view, after `skip` items."""
        kind = "SCALAR" if width == 1 else f"VEC{width}"
        item = {"bufferView": view, "byteOffset": skip * width * 4, "componentType": 5126, "count": count, "type": kind}
        return self.append("accessors", item | extra)

    def lights(self) -> list[dict[str, Any]]:
        return self.document.get("extensions", {}).get("KHR_lights_punctual", {}).get("lights", [])

    def rename(self, names: Mapping[str, str]) -> None:
        """Give everything its real name in place of its stand-in."""
        for item in [*self.lights(), *(item for kind in _NAMED for item in self.document.get(kind, ()))]:
            key, space, rest = item.get("name", "").partition(" ")
            if key in names:
                item["name"] = names[key] + space + rest

    def image_bytes(self) -> dict[str, int]:
        views = self.document.get("bufferViews", [])
        return {
            image.get("name", ""): views[image["bufferView"]]["byteLength"] for image in self.document.get("images", ())
        }

    def triangles(self) -> int:
        parts = (part for mesh in self.document.get("meshes", ()) for part in mesh["primitives"] if "indices" in part)
        return int(np.sum([self.document["accessors"][part["indices"]]["count"] for part in parts])) // 3

    def save(self, path: Path) -> None:
        """Views with equal bytes share them, as those of a plant's copies in other shades do."""
        binary, offsets = bytearray(), dict[bytes, int]()
        for view, data in zip(self.document.get("bufferViews", ()), self._views, strict=True):
            if (key := bytes(data)) not in offsets:
                offsets[key] = len(binary)
                binary += data + bytes(-len(data) % 4)
            view |= {"byteOffset": offsets[key], "byteLength": len(data)}
            self.document["buffers"][0]["byteLength"] = len(binary)
        text = json.dumps(self.document, separators=(",", ":"), allow_nan=False).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), *([(b"BIN\0", binary)] if binary else [])]
        with path.open("wb") as stream:
            stream.write(struct.pack("<4sII", b"glTF", 2, 12 + sum(8 + len(data) for _, data in chunks)))
            for kind, data in chunks:
                stream.write(struct.pack("<I4s", len(data), kind) + data)
