"""Imports, edits and exports GLBs. After "--" come triples of EDIT IN OUT."""
import sys

import bmesh
import bpy
import numpy

# Debian 12's importer still uses this alias, which its numpy has dropped.
numpy.bool = bool


def ground():
    return bpy.data.objects["group0_object01_ground"]


def lift_vertex():
    vertices = ground().data.vertices
    place = vertices[0].co.copy()
    for vertex in vertices:
        if vertex.co == place:
            vertex.co.z += 1


def merge_vertices():
    for mesh in bpy.data.meshes:
        if mesh.name.endswith("_far"):
            merged = bmesh.new()
            merged.from_mesh(mesh)
            bmesh.ops.remove_doubles(merged, verts=merged.verts, dist=0.0001)
            merged.to_mesh(mesh)


def add_cube():
    bpy.ops.mesh.primitive_cube_add(size=2, location=(0, 0, 1), rotation=(0, 0, 0.5))
    material = bpy.data.materials.new("red")
    material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (1, 0, 0, 1)
    bpy.context.object.data.materials.append(material)


def paint():
    image = bpy.data.images["scene1_tex02"]
    pixels = list(image.pixels)
    middle = (128 * 256 + 128) * 4
    pixels[middle:middle + 4] = (1, 0, 1, 1)
    image.pixels = pixels


def replace_image():
    """Puts plain magenta in the opaque material of the page that also holds the flames."""
    image = bpy.data.images.new("mine", 256, 256)
    image.pixels = (1, 0, 1, 1) * 256 * 256
    for node in bpy.data.materials["scene1_tex00"].node_tree.nodes:
        if node.type == "TEX_IMAGE":
            node.image = image


def change_frame():
    bpy.context.scene.frame_set(333)


EDITS = {
    "none": list,
    "lift": lift_vertex,
    "merge": merge_vertices,
    "cube": add_cube,
    "paint": paint,
    "replace": replace_image,
    "frame": change_frame,
}

words = sys.argv[sys.argv.index("--") + 1:]
for edit, source, result in zip(words[::3], words[1::3], words[2::3]):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=source)
    EDITS[edit]()
    bpy.ops.export_scene.gltf(filepath=result, export_format="GLB")
