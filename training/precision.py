"""Mixed precision where the processor has it. Emulated bfloat16 is six times slower than float32."""

import torch


def autocast() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
