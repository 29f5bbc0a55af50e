"""DePlot beside Touchplot, on the same charts and device. Each is warm, reads each chart once, and runs alone.

DePlot runs as its model card shows: that prompt, 2,048 patches, at most 512 new tokens, in single precision.
"""

import sys

from matplotlib.font_manager import FontProperties, findfont
from transformers import AutoTokenizer, Pix2StructForConditionalGeneration, Pix2StructImageProcessorPil

from touchplot.recognizer.load import load_picture

from ..measuring import Peak, in_own_process, seconds
from ..plan import WARM_UP
from ..table import Row, Target, ratio, timed

MODEL = "google/deplot"
PROMPT = "Generate underlying data table of the figure below:"
MOST_TOKENS = 512
# The prompt is drawn on the picture in Arial, which the processor would otherwise download.
FONTS = ["Arial", "Liberation Sans", "DejaVu Sans"]
FASTER = Target(50, 200, more_is_better=True)


def measure(plan):
    charts = plan.charts()
    chosen = charts[:: max(len(charts) // plan.deplot_charts, 1)][: plan.deplot_charts]
    our_times, our_peak = in_own_process("parts.library", "time_each", plan, chosen)
    # With `is_vqa` it would draw the prompt itself, and it takes no font for that.
    processor = Pix2StructImageProcessorPil.from_pretrained(MODEL, is_vqa=False)
    tokenizer, font = AutoTokenizer.from_pretrained(MODEL), str(findfont(FontProperties(family=FONTS)))
    model = Pix2StructForConditionalGeneration.from_pretrained(MODEL).to(plan.device)

    def read(path, tokens=MOST_TOKENS):
        prompted = processor.render_header(load_picture(path).transpose(2, 0, 1), PROMPT, font_path=font)
        inputs = processor(prompted, return_tensors="pt")
        # Its configuration turns the cache off, which makes it many times slower.
        written = model.generate(**inputs.to(plan.device), max_new_tokens=tokens, use_cache=True)
        print(
            f"DePlot on {path.name}:", table := tokenizer.decode(written[0], skip_special_tokens=True), file=sys.stderr
        )
        return table

    read(WARM_UP, tokens=2)
    peak = Peak()
    # A chart that Touchplot refused is left out on both sides.
    their_times = [taken and seconds(read, path) for path, taken in zip(chosen, our_times, strict=True)]
    theirs = timed("DePlot, from a flat chart to its table", their_times, peak_mb=peak.mb)
    ours = timed("Touchplot, from the same chart to its SVG", our_times, peak_mb=our_peak)
    yield from (theirs, ours, ratio("Touchplot is faster, by the medians", theirs, ours, FASTER))
    if ours.value:
        yield Row("and by the totals", sum(filter(None, their_times)) / sum(filter(None, our_times)), "times")
