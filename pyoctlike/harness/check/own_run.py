"""pyoctlike in Octave's place, for where there is no Octave that can run the program."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pyoctlike.harness.jobs import Answer, Job
from pyoctlike.harness.octave_worker import DRIVER
from pyoctlike.harness.processes import Python

# The driver needs this much of some functions that pyoctlike lacks.
_FOR_DRIVER = {
    "base64_encode.m": b"""function text = base64_encode(data)
  bytes = double(typecast(data(:).', 'uint8'));
  spare = mod(-numel(bytes), 3);
  triples = [65536, 256, 1] * reshape([bytes, zeros(1, spare)], 3, []);
  digits = ['A':'Z', 'a':'z', '0':'9', '+/'];
  text = digits(1 + reshape(mod(floor(triples ./ [262144; 4096; 64; 1]), 64), 1, []));
  text(end - spare + 1:end) = '=';
end
""",
    "dbstack.m": b"""function frames = dbstack(skipped)
  try
    error('here');
  catch problem
    frames = problem.stack(skipped + 2:end);
  end
end
""",
    "__fieldnames__.m": b"function names = __fieldnames__(s)\n  names = fieldnames(s);\nend\n",
    "mlock.m": b"function mlock()\nend\n",
    "builtin.m": b"""function varargout = builtin(name, varargin)
  if any(strcmp(name, {'exist', 'clear'}))
    code = [name, '(', strjoin(strcat('"', varargin, '"'), ', '), ')'];
    if strcmp(name, 'clear')
      evalin('caller', [code, ';']);
    else
      varargout = {evalin('caller', code)};
    end
  elseif nargout || numel(varargin) < 2
    varargout = {feval(name, varargin{:})};
  else
    feval(name, varargin{:});
  end
end
""",
}


class OwnRun(Python):
    def submit(self, jobs: Sequence[Job]) -> Iterator[Answer]:
        # Within `evalin`, a function in place of `builtin` would look at the wrong workspace.
        driver = {
            path.name: re.sub(rb'builtin\("(\w+)",? ?', rb"\1(", path.read_bytes())
            for path in DRIVER.glob("*.m")
        }
        files = {f"driver/{name}": data for name, data in (driver | _FOR_DRIVER).items()}
        setup = "addpath([pwd(), '/driver']);\n"
        own = (replace(x, code=setup + x.code, files={**x.files, **files}) for x in jobs)
        return super().submit(list(own))
