"""The settings of an `Oct2Py`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(kw_only=True)
class Oct2PySettings:
    timeout: float | None = None
    oned_as: Literal["row", "column"] = "row"
    convert_to_float: bool = True
    keep_matlab_shapes: bool = False
    # "disable" keeps figures from opening windows.
    backend: str = "default"
    plot_format: str = "svg"
    plot_name: str = "plot"
    plot_width: int | None = None
    plot_height: int | None = None
    plot_res: int | None = None
    # These say how to start and reach an Octave process, so they are only held.
    executable: str | None = None
    extra_cli_options: str = ""
    load_octaverc: bool = True
    ramdisk_size_mb: int = 0
    temp_dir: str | None = None
    auto_show: bool | None = None

    def __post_init__(self) -> None:
        if self.oned_as not in ("row", "column"):
            raise ValueError(f"oned_as must be 'row' or 'column', not {self.oned_as!r}")
