"""Writes the two graphs that run SAM 2.1 tiny (arXiv 2408.00714): python -m tools.sam_graphs

They hold no weights: each is an input, which deckprint/engines/sam.py takes from the publisher's file.

The picture is 64x64 cells, row by row. Finer grids are nested: a cell's four quarters follow each other, and so
do a quarter's. Halving a grid is then a maximum over four rows, and doubling it is one matrix product.
"""

import math
from pathlib import Path

import numpy as np
from onnx import TensorProto

from tools.graph_parts import FLOAT, HALF, Graph

FOLDER = Path(__file__).parents[1] / "deckprint" / "engines"
CELLS = 64 * 64
FEATURES = {"coarse": (CELLS, 256), "middle": (CELLS * 4, 64), "fine": (CELLS * 16, 32)}

BACKBONE = "vision_encoder.backbone"
HEAD_DEPTH = 96
BANDS = 32  # of the picture, for the first four blocks
QUERY_CHUNKS = 16  # all of a global block's scores at once would take 270 MB


def encoder():
    g = Graph("sam-encoder")
    fine, middle, x = early_blocks(g, patches(g))
    for number in range(4, 10):
        x = global_block(g, x, number) if number % 2 else padded_block(g, x, number, 384, side=64, window=14)
    top = padded_block(g, x, 10, 384, side=64, window=14, halving=True)
    top = padded_block(g, top, 11, 768, side=32, window=7)

    top = g.reshape(g.affine(top, *neck(g, 0, 768)), 32, 1, 32, 1, 256)
    coarse = g.add(g.reshape(g.affine(x, *neck(g, 1, 384)), 32, 2, 32, 2, 256), top)
    coarse = g.reshape(g.add(coarse, g.input("no_memory_embedding", 1, 1, 256)), CELLS, 256)
    found = {"coarse": coarse, "middle": middle, "fine": fine}
    return g.serialized(**{name: (found[name], HALF, shape) for name, shape in FEATURES.items()})


def patches(g):
    """256x256 tokens with their positions, as nested tiles of 8x8."""
    x = g.permute(g.input("pixels", 1, 1024, 1024, 3, kind=TensorProto.UINT8), 0, 3, 1, 2)
    mean, spread = 255 * np.reshape([0.485, 0.456, 0.406, 0.229, 0.224, 0.225], (2, 3, 1, 1))  # ImageNet's
    x = g.op("Div", g.op("Sub", g.op("Cast", x, to=FLOAT), mean), spread)
    weights = g.weights(f"{BACKBONE}.patch_embed.projection", 96, 3, 7, 7)
    x = g.op("Conv", x, *weights, strides=[4, 4], pads=[3] * 4)

    # Bicubic enlarging is linear, and much faster as a matrix on either side.
    stretch = g.op("Resize", np.eye(7), "", "", [256, 7], mode="cubic")
    places = g.op("MatMul", g.input(f"{BACKBONE}.pos_embed", 1, 96, 7, 7), g.permute(stretch, 1, 0))
    x = g.add(x, g.op("MatMul", stretch, places))

    x = g.permute(g.reshape(x, 96, -1), 1, 0)
    within = g.permute(g.reshape(g.input(f"{BACKBONE}.pos_embed_window", 1, 96, 8, 8), 96, -1), 1, 0)
    x = g.add(g.reshape(x, 32, 8, 32, 8 * 96), g.reshape(within, 8, 1, 8 * 96))
    return g.rearrange(x, (32, 2, 2, 2, 32, 2, 2, 2, 96), (0, 4, 1, 5, 2, 6, 3, 7, 8), (BANDS, -1, 96))


def early_blocks(g, bands):
    """Each of their windows is one tile, so a band of tiles goes through all four by itself."""
    to_fine = chained(g, neck(g, 3, 96), g.pointwise("mask_decoder.conv_s0", 256, 32))
    to_middle = chained(g, neck(g, 2, 192), g.pointwise("mask_decoder.conv_s1", 256, 64))
    tiles = 32 * 32 // BANDS

    def block(x, number, width, halving):
        normed = first_norm(g, x, number, width)
        shortcut = halved_shortcut(g, normed, number, width) if halving else x
        attended = windowed(g, normed, number, width, tiles, halving)
        return fed_forward(g, shortcut, attended, number, width * (1 + halving))

    def band(x):
        fine = block(x, 0, 96, False)
        middle = block(block(fine, 1, 96, True), 2, 192, False)
        return g.affine(fine, *to_fine), g.affine(middle, *to_middle), block(middle, 3, 192, True)

    shapes = FEATURES["fine"], FEATURES["middle"], (CELLS, 384)
    return [
        g.rearrange(x, (32, 32, 2, -1), (0, 2, 1, 3), shape)
        for x, shape in zip(g.each(bands, band), shapes, strict=True)
    ]


def padded_block(g, x, number, width, side, window, halving=False):
    """Its windows overhang the grid, and the zeros that fill them up are attended to like any token."""
    across, step = math.ceil(side / window), 1 + halving
    extra, kept = across * window - side, window // step

    def on_grid(tokens):
        whole = across * kept
        grid = g.rearrange(tokens, (across, across, kept, -1), (0, 2, 1, 3), (whole, whole, -1))
        return g.reshape(g.op("Slice", grid, [0, 0], [side // step] * 2), -1, width * step)

    grid = g.op(
        "Pad", g.reshape(first_norm(g, x, number, width), side, side, width), [0, 0, 0, extra, extra, 0]
    )
    normed = g.rearrange(grid, (across, kept, step, across, kept, -1), (0, 3, 1, 4, 2, 5), (-1, width))
    shortcut = on_grid(halved_shortcut(g, normed, number, width)) if halving else x
    attended = on_grid(windowed(g, normed, number, width, across * across, halving))
    return fed_forward(g, shortcut, attended, number, width * step)


def global_block(g, x, number, width=384):
    heads = width // HEAD_DEPTH
    queries, *rest = projected(g, first_norm(g, x, number, width), number, width, width)
    keys, values = (g.heads(part, 1, heads, HEAD_DEPTH) for part in rest)
    attended = g.each(
        g.reshape(queries, QUERY_CHUNKS, -1, width),
        lambda chunk: [g.attend(g.heads(chunk, 1, heads, HEAD_DEPTH), keys, values, heads, HEAD_DEPTH)],
    )
    return fed_forward(g, x, g.reshape(attended, -1, width), number, width)


def first_norm(g, x, number, width):
    return g.norm(x, f"{BACKBONE}.blocks.{number}.layer_norm1", width)


def projected(g, x, number, before, after):
    """Queries, keys and values. Splitting the weights moves less than splitting their product."""
    both = g.weights(f"{BACKBONE}.blocks.{number}.attn.qkv", 3 * after, before)
    weights, biases = (g.op("Split", whole, outputs=3) for whole in both)
    return [g.affine(x, weight, bias) for weight, bias in zip(weights, biases, strict=True)]


def windowed(g, x, number, width, windows, halving):
    after = width * (1 + halving)
    queries, keys, values = projected(g, x, number, width, after)
    parts = halved(g, queries, after) if halving else queries, keys, values
    heads = after // HEAD_DEPTH
    return g.attend(*(g.heads(part, windows, heads, HEAD_DEPTH) for part in parts), heads, HEAD_DEPTH)


def halved(g, x, width):
    return g.op("ReduceMax", g.reshape(x, -1, 4, width), axes=[1], keepdims=0)


def halved_shortcut(g, x, number, width):
    return halved(g, g.linear(x, f"{BACKBONE}.blocks.{number}.proj", width, 2 * width), 2 * width)


def fed_forward(g, shortcut, attended, number, width):
    block = f"{BACKBONE}.blocks.{number}"
    x = g.add(shortcut, g.linear(attended, f"{block}.attn.proj", width, width))
    hidden = g.linear(g.norm(x, f"{block}.layer_norm2", width), f"{block}.mlp.proj_in", width, 4 * width)
    return g.add(x, g.linear(g.gelu(hidden), f"{block}.mlp.proj_out", 4 * width, width))


def neck(g, level, width):
    return g.pointwise(f"vision_encoder.neck.convs.{level}", width, 256)


def chained(g, first, second):
    """Two affine maps as one, so that the wide features between them never exist."""
    return g.op("MatMul", second[0], first[0]), g.add(g.op("MatMul", second[0], first[1]), second[1])


def decoder():
    g = Graph("sam-decoder")
    coarse, middle, fine = (
        g.op("Cast", g.input(name, *shape, kind=HALF), to=FLOAT) for name, shape in FEATURES.items()
    )
    learned = [
        g.input(f"mask_decoder.{name}.weight", count, 256)
        for name, count in (("obj_score_token", 1), ("iou_token", 1), ("mask_tokens", 4))
    ]
    tokens = g.op("Concat", *learned, point_prompts(g), axis=0)
    tokens, cells = two_way(g, tokens, g.add(coarse, mask_prompt(g)))

    x = g.add(doubled(g, cells, "mask_decoder.upscale_conv1", 256, 64), middle)
    x = g.gelu(g.norm(x, "mask_decoder.upscale_layer_norm", 64))
    x = g.gelu(g.add(doubled(g, x, "mask_decoder.upscale_conv2", 64, 32), fine))
    filters = [
        perceptron(g, g.rows(tokens, 2 + mask, 3 + mask), f"output_hypernetworks_mlps.{mask}", 32)
        for mask in range(4)
    ]
    logits = g.op("Gemm", g.op("Concat", *filters, axis=0), x, transB=1)
    logits = g.rearrange(logits, (4, 64, 64, 2, 2, 2, 2), (0, 1, 3, 5, 2, 4, 6), (4, 256, 256))
    scores = g.reshape(g.op("Sigmoid", perceptron(g, g.rows(tokens, 1, 2), "iou_prediction_head", 4)), 4)
    return g.serialized(logits=(logits, FLOAT, (4, 256, 256)), scores=(scores, FLOAT, (4,)))


def angles(g, shares):
    """Of the random Fourier features that stand for a place, given as x and y from 0 to 1."""
    frequencies = g.input("prompt_encoder.shared_embedding.positional_embedding", 2, 128)
    return g.op("MatMul", g.op("Mul", g.op("Sub", shares, 0.5), 4 * math.pi), frequencies)


def waves(g, angles):
    return g.op("Concat", g.op("Sin", angles), g.op("Cos", angles), axis=1)


def cell_places(g):
    centres = g.op("Range", 0.5 / 64, 1.0, 1 / 64)
    xs, ys = (g.op("Expand", g.reshape(centres, *shape), [64, 64, 1]) for shape in ((1, 64, 1), (64, 1, 1)))
    return waves(g, angles(g, g.reshape(g.op("Concat", xs, ys, axis=2), CELLS, 2)))


def point_prompts(g):
    """The model was trained with pixels' centres, and with a token for no point after the last."""
    places = waves(g, angles(g, g.add(g.input("points", "count", 2), 0.5 / 1024)))
    labels = g.input("labels", "count", kind=TensorProto.INT64)
    meanings = g.op("Gather", g.input("prompt_encoder.point_embed.weight", 4, 256), labels)
    end = g.input("prompt_encoder.not_a_point_embed.weight", 1, 256)
    return g.op("Concat", g.add(places, meanings), end, axis=0)


def mask_prompt(g):
    """Its two convolutions have a stride of their own size, so each is a product with four nested rows."""
    layers = "prompt_encoder.mask_embed"
    x = g.rearrange(g.input("previous", 256, 256), (64, 2, 2, 64, 2, 2), (0, 3, 1, 4, 2, 5), (-1, 1))
    for number, before, after in (1, 1, 4), (2, 4, 16):
        weight, bias = g.weights(f"{layers}.conv{number}", after, before, 2, 2)
        weight = g.reshape(g.permute(weight, 0, 2, 3, 1), after, -1)
        x = g.affine(g.reshape(x, -1, 4 * before), weight, bias)
        x = g.gelu(g.norm(x, f"{layers}.layer_norm{number}", after))
    x = g.affine(x, *g.pointwise(f"{layers}.conv3", 16, 256))
    none = g.input("prompt_encoder.no_mask_embed.weight", 1, 256)
    return g.op("Where", g.input("has_previous", 1, kind=TensorProto.BOOL), x, none)


def two_way(g, prompts, cells):
    """Tokens and cells attend to each other. Queries and keys are reminded of the prompts, or of their places."""
    places = cell_places(g)

    def attention(layer, queries, keys, values, width=128):
        parts = (
            g.heads(g.linear(x, f"{layer}.{name}_proj", 256, width), 1, 8, width // 8)
            for name, x in zip("qkv", (queries, keys, values), strict=True)
        )
        return g.linear(g.attend(*parts, 8, width // 8), f"{layer}.o_proj", width, 256)

    def norm(x, layer):
        return g.norm(x, layer, 256, epsilon=1e-5)

    tokens, root = prompts, "mask_decoder.transformer"
    for number in range(2):
        layer = f"{root}.layers.{number}"
        asking = g.add(tokens, prompts) if number else tokens
        change = attention(f"{layer}.self_attn", asking, asking, tokens, width=256)
        tokens = norm(g.add(tokens, change) if number else change, f"{layer}.layer_norm1")

        placed = g.add(cells, places)
        change = attention(f"{layer}.cross_attn_token_to_image", g.add(tokens, prompts), placed, cells)
        tokens = norm(g.add(tokens, change), f"{layer}.layer_norm2")

        hidden = g.op("Relu", g.linear(tokens, f"{layer}.mlp.proj_in", 256, 2048))
        tokens = norm(
            g.add(tokens, g.linear(hidden, f"{layer}.mlp.proj_out", 2048, 256)), f"{layer}.layer_norm3"
        )

        change = attention(f"{layer}.cross_attn_image_to_token", placed, g.add(tokens, prompts), tokens)
        cells = norm(g.add(cells, change), f"{layer}.layer_norm4")

    change = attention(
        f"{root}.final_attn_token_to_image", g.add(tokens, prompts), g.add(cells, places), cells
    )
    return norm(g.add(tokens, change), f"{root}.layer_norm_final_attn"), cells


def doubled(g, x, layer, before, after):
    """A transposed 2x2 convolution, which makes four nested rows of each."""
    weight, bias = g.weights(layer, before, after, 2, 2, biases=after)
    weight = g.reshape(g.permute(weight, 0, 2, 3, 1), before, -1)
    return g.reshape(g.op("Gemm", x, weight, g.op("Tile", bias, [4])), -1, after)


def perceptron(g, x, name, outputs):
    for layer in "proj_in", "layers.0":
        x = g.op("Relu", g.linear(x, f"mask_decoder.{name}.{layer}", 256, 256))
    return g.linear(x, f"mask_decoder.{name}.proj_out", 256, outputs)


GRAPHS = {FOLDER / "sam-encoder.onnx": encoder, FOLDER / "sam-decoder.onnx": decoder}

if __name__ == "__main__":
    for path, build in GRAPHS.items():
        path.write_bytes(build())
