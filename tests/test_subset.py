"""The floats, vectors and records of the subset of Python that is compiled to WebAssembly."""

import math
import struct

import pytest
import wasmtime

from cupola.backend.wasm import binary, subset
from cupola.backend.wasm.layout import packed, unpacked
from cupola.backend.wasm.library.records import WIDTH
from cupola.backend.wasm.library.words import STATE
from cupola.learning.agent import arithmetic, memory, network


class Module:
    def __init__(self, function):
        found, codes = [function], []

        def index_of(called):
            found.extend([] if called in found else [called])
            return found.index(called)

        while len(codes) < len(found):
            codes.append(subset.compiled(found[len(codes)], index_of))
        contents = binary.module(codes, [0] * len(subset.GLOBALS), (100, 100), [], {"run": 0})
        self.store = wasmtime.Store()
        self.exports = wasmtime.Instance(self.store, wasmtime.Module(self.store.engine, contents), []).exports(
            self.store
        )

    def __call__(self, *arguments):
        return self.exports["run"](self.store, *arguments)

    def write(self, address, contents):
        self.exports["memory"].write(self.store, contents, address)

    def read(self, address, size):
        return bytes(self.exports["memory"].read(self.store, address, address + size))


def through_bits(module, number):
    (bits,) = struct.unpack("<I", struct.pack("<f", number))
    return struct.unpack("<f", struct.pack("<I", module(bits)))[0]


def test_exp_and_log():
    exp, log = Module(arithmetic.exp), Module(arithmetic.log)
    for power in (each / 7 for each in range(-200, 200)):
        assert through_bits(exp, power) == pytest.approx(math.exp(power), rel=1e-4)
        assert through_bits(log, math.exp(power)) == pytest.approx(power, abs=2e-4)


def test_a_vector_times_a_matrix():
    module, (total, inputs, rows, record) = Module(network.add_product), (STATE + 8_192 * at for at in range(4))
    vector = [at % 3 - 1 for at in range(WIDTH)]
    matrix = [[row + column / 4 for column in range(WIDTH)] for row in range(WIDTH + 2)]
    module.write(total, struct.pack(f"<{WIDTH}f", *[1] * WIDTH))
    module.write(inputs, struct.pack(f"<{WIDTH}f", *vector))
    module.write(rows, b"".join(struct.pack(f"<{WIDTH}f", *row) for row in matrix))
    module.write(record, packed(memory.Network, [{"rows": rows}]))
    module(total, record, 2, inputs)
    expected = [1 + sum(each * row[at] for each, row in zip(vector, matrix[2:], strict=True)) for at in range(WIDTH)]
    assert list(struct.unpack(f"<{WIDTH}f", module.read(total, 4 * WIDTH))) == expected


def test_the_chances_of_options_are_a_softmax():
    module, options, logits = Module(network.set_chances), STATE + 8_192, [(500.5, 1), (502, 0), (-40, 0), (499, 3)]
    module.write(options, contents := packed(memory.Option, [{"score": s, "prior": p} for s, p in logits]))
    module.write(STATE, packed(memory.Step, [{"options": options, "count": len(logits)}]))
    module(STATE)
    odds = [math.exp(sum(each) - 502) for each in logits]
    chances = [each["chance"] for each in unpacked(memory.Option, module.read(options, len(contents)))]
    assert chances == pytest.approx([each / sum(odds) for each in odds], abs=1e-4)
