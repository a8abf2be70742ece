"""Closes the process group of a distributed run, which AllenNLP leaves open."""

import atexit

import torch.distributed


@atexit.register
def close_process_group() -> None:
    """A worker that exits with the group's threads still running can abort, and then the run writes no archive."""
    if torch.distributed.is_available() and torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()
