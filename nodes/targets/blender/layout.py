"""Places nodes in columns from left to right, so that no two overlap and each frame stays in one piece."""

from collections import defaultdict
from itertools import groupby

from ...graph.groups import GROUP
from ...graph.values import COLOR, Node, Value

COLUMN, ROW, GAP, FRAME_GAP = 200, 22, 30, 80
WIDE = {"ShaderNodeValToRGB": 240, "ShaderNodeBsdfPrincipled": 240, "ShaderNodeTexImage": 240, GROUP: 200}

# Rows of each kind of node. Blender only measures a node when it draws one.
_ROWS = {
    "ShaderNodeMath": 8,
    "ShaderNodeVectorMath": 9,
    "ShaderNodeSeparateXYZ": 6,
    "ShaderNodeCombineXYZ": 6,
    "ShaderNodeMix": 11,
    COLOR: 10,
}


def height(node: Node) -> int:
    if node.kind == GROUP:
        group = node.settings["node_tree"]
        return ROW * (3 + len(group.inputs) + len(group.outputs))
    return ROW * _ROWS.get(node.kind, 16)


def blocks(nodes: list[Node]) -> list[list[Node]]:
    """Runs of nodes that share a frame. Each run needs only the runs before it."""
    return [list(run) for _, run in groupby(nodes, key=lambda node: node.frame)]


def place(nodes: list[Node], stand_in: dict[Node, Node]) -> dict[Node, tuple[int, int]]:
    """The top left corner of each node."""
    readers = defaultdict[Node, list[Node]](list)
    for node in nodes:
        for value in node.inputs.values():
            if isinstance(value, Value):
                readers[stand_in[value.node]].append(node)

    corners: dict[Node, tuple[int, int]] = {}
    right = 0
    for block in reversed(blocks(nodes)):
        depth: dict[Node, int] = {}
        columns = defaultdict[int, list[Node]](list)
        for node in reversed(block):
            depth[node] = max((depth[reader] + 1 for reader in readers[node] if reader in depth), default=0)
            columns[depth[node]].append(node)

        def level(node: Node, inside: dict[Node, int] = depth) -> int:
            return max((corners[reader][1] for reader in readers[node] if reader in inside), default=0)

        for _, column in sorted(columns.items()):
            right -= max(WIDE.get(node.kind, 140) for node in column) + COLUMN - 140
            free = 0
            for node in sorted(column, key=lambda n: (-level(n), n.serial)):
                top = min(free, level(node))
                corners[node] = (right, top)
                free = top - height(node) - GAP
        right -= FRAME_GAP
    return {node: (x - right // 2, y) for node, (x, y) in corners.items()}
