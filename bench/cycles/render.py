# Renders a setup with Cycles: blender -b --factory-startup -P render.py -- setup.json samples seed threads light.bin
import json
import math
import sys
import time
from array import array

import bpy
from mathutils import Matrix, Vector

setup_path, samples, seed, threads, light_path = sys.argv[sys.argv.index('--') + 1:]
with open(setup_path) as file:
    setup = json.load(file)

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene


def triples(values):
    return list(zip(values[0::3], values[1::3], values[2::3]))


def add_body(body):
    material = bpy.data.materials.new('material')
    material.use_nodes = True
    nodes = material.node_tree.nodes
    shader = nodes.new('ShaderNodeEmission' if body['glow'] else 'ShaderNodeBsdfDiffuse')
    shader.inputs['Color'].default_value = [*body['color'], 1]
    if body['glow']:
        shader.inputs['Strength'].default_value = body['glow']
    material.node_tree.links.new(shader.outputs[0], nodes['Material Output'].inputs['Surface'])
    mesh = bpy.data.meshes.new('mesh')
    mesh.from_pydata(triples(body['vertices']), [], triples(body['triangles']))
    mesh.materials.append(material)
    scene.collection.objects.link(bpy.data.objects.new('body', mesh))


def add_lamp(lamp):
    light = bpy.data.lights.new('lamp', 'POINT')
    light.color, light.shadow_soft_size = lamp['color'], 0
    # This many watts show a white matte surface at distance 1 as white.
    light.energy = lamp['intensity'] * 4 * math.pi ** 2
    placed = bpy.data.objects.new('lamp', light)
    placed.location = lamp['position']
    scene.collection.objects.link(placed)


def add_camera(view):
    back = (Vector(view['position']) - Vector(view['target'])).normalized()
    right = Vector((0, 1, 0)).cross(back).normalized()
    camera = bpy.data.cameras.new('camera')
    camera.angle = math.radians(view['fov'])
    scene.camera = bpy.data.objects.new('camera', camera)
    axes = Matrix((right, back.cross(right), back)).transposed().to_4x4()
    scene.camera.matrix_world = Matrix.Translation(view['position']) @ axes
    scene.collection.objects.link(scene.camera)


for body in setup['bodies']:
    add_body(body)
for lamp in setup['lamps']:
    add_lamp(lamp)
add_camera(setup['camera'])

render, cycles = scene.render, scene.cycles
render.engine = 'CYCLES'
render.resolution_x = render.resolution_y = setup['side']
render.threads_mode, render.threads = 'FIXED', int(threads)
cycles.samples, cycles.seed = int(samples), int(seed)
cycles.max_bounces = cycles.diffuse_bounces = setup['bounces']
cycles.use_denoising = cycles.use_adaptive_sampling = False
cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
cycles.pixel_filter_type = 'BOX'

start = time.perf_counter()
bpy.ops.render.render()
print('seconds:', time.perf_counter() - start)

# Blender lets a script read the result only by way of a file.
render.image_settings.file_format, render.image_settings.color_depth = 'OPEN_EXR', '32'
bpy.data.images['Render Result'].save_render(light_path + '.exr')
with open(light_path, 'wb') as file:
    array('f', bpy.data.images.load(light_path + '.exr').pixels[:]).tofile(file)
