"""Lock what has been closed and quiet for long, a slice at a time."""

from bot.pipeline.sweep.locking import Step
from bot.pipeline.sweep.run import SweepResult, count_due, sweep

__all__ = ["Step", "SweepResult", "count_due", "sweep"]
