"""PyTorch to quantised ONNX."""

import logging
import os
import tempfile
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnx
import torch
from heads import CategoryHead, Served, ServedCategories
from model_folder import LAYERS_FILE, WORDS_FILE
from network import Network
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from torch import Tensor, nn
from torch.nn import functional

from storylint.model.encoder import HEAD_OUTPUTS, OUTPUTS
from storylint.model.manifest import GRAPH, HEADS, SECOND_OPINION, STATES


class OneSentence(nn.Module):
    """The network as it is served: one unpadded sentence in, probabilities out."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor, casings: Tensor) -> tuple[Tensor, ...]:
        categories, *choices, mean = self.network(ids, casings)
        return categories.sigmoid(), *(logits.softmax(-1) for logits in choices), functional.normalize(mean, dim=-1)


def export_float(network: Network, path: Path) -> None:
    sample = (torch.ones(1, 8, dtype=torch.long), torch.zeros(1, 8, dtype=torch.long))
    length = {1: "tokens"}
    torch.onnx.export(
        OneSentence(network).eval(),
        sample,
        path,
        input_names=["ids", "casings"],
        output_names=OUTPUTS,
        dynamic_axes={"ids": length, "casings": length, "tags": length},
        opset_version=21,
        dynamo=False,
    )


def _export_on_states(heads: nn.Module, width: int, outputs: list[str], by_token: list[str], path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            heads.eval(),
            (torch.zeros(1, 8, width),),
            exact,
            input_names=[STATES],
            output_names=outputs,
            dynamic_axes={name: {1: "tokens"} for name in (STATES, *by_token)},
            opset_version=21,
            dynamo=False,
        )
        _to_int8(exact, path)


def export_heads(heads: Served, width: int, folder: Path) -> None:
    _export_on_states(heads, width, HEAD_OUTPUTS, ["shares"], folder / HEADS)


def export_second_opinion(head: CategoryHead, folder: Path) -> None:
    _export_on_states(ServedCategories(head), len(head.standard.mean), ["categories"], [], folder / SECOND_OPINION)


def _to_int8(exact: Path, int8: Path) -> None:
    """Reduced range avoids overflow on x86 processors without VNNI."""
    options = {"per_channel": True, "reduce_range": True, "weight_type": QuantType.QInt8}
    quantize_dynamic(exact, int8, op_types_to_quantize=["MatMul"], **options)


def _save_in_parts(model: onnx.ModelProto, folder: Path) -> None:
    """The word vectors and the layers get a file each, which keeps both under 50 MB."""
    for name in (LAYERS_FILE, WORDS_FILE):
        # onnx appends to these, and would create them readable by their owner alone.
        (folder / name).unlink(missing_ok=True)
        (folder / name).touch()
    for tensor in model.graph.initializer:
        if len(tensor.raw_data) > 100_000:
            location = WORDS_FILE if "word_embeddings" in tensor.name else LAYERS_FILE
            onnx.external_data_helper.set_external_data(tensor, location)
    onnx.save(model, folder / GRAPH)


def export_quantised(network: Network, folder: Path) -> None:
    """Int8 layers and 4-bit word vectors."""
    with tempfile.TemporaryDirectory() as scratch:
        exact, int8 = Path(scratch, "exact.onnx"), Path(scratch, "int8.onnx")
        export_float(network, exact)
        _to_int8(exact, int8)
        model = onnx.load(int8)
    words = [node.name for node in model.graph.node if node.op_type == "Gather" and "word_embeddings" in node.input[0]]
    others = [node.name for node in model.graph.node if node.name not in words]
    logging.getLogger(MatMulNBitsQuantizer.__module__).setLevel(logging.WARNING)
    quantiser = MatMulNBitsQuantizer(
        model, block_size=64, is_symmetric=True, op_types_to_quantize=("Gather",), nodes_to_exclude=others
    )
    quantiser.process()
    _save_in_parts(quantiser.model.model, folder)
