"""Write the benchmark's embeddings: `python -m tests.benchmark.embed FOLDER [COUNT]`.

They are WordNet's definitions by all-MiniLM-L6-v2, as rows of 384 four-byte floats.
"""

import sys
from pathlib import Path

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from .real import glosses

MODEL, BATCH = "Xenova/all-MiniLM-L6-v2", 32

folder, count = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 17_000
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.enable_padding()

texts = glosses(folder)[:count]
by_length = sorted(range(len(texts)), key=lambda row: len(texts[row]))  # For little padding.
vectors = numpy.zeros((len(texts), 384), numpy.float32)
for start in range(0, len(texts), BATCH):
    rows = by_length[start : start + BATCH]
    tokens = tokenizer.encode_batch([texts[row] for row in rows])
    ids, mask = (
        numpy.array([t.ids for t in tokens]),
        numpy.array([t.attention_mask for t in tokens]),
    )
    inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
    states = model.run(None, inputs)
    sums = (states[0] * mask[:, :, None]).sum(axis=1)
    vectors[rows] = sums / numpy.linalg.norm(sums, axis=1, keepdims=True)
vectors.tofile(folder / "embeddings.f32")
