"""Run a notebook in a real kernel."""

import time
from queue import Empty

from nbclient import NotebookClient


class Client(NotebookClient):
    """A client that looks for the kernel's reply every second.

    For an Output widget, nbclient sends on the socket that it is waiting on. That can use up the
    signal of a reply, which then lies unread until the cell's whole timeout has passed.
    """

    async def async_start_new_kernel_client(self):
        kernel = await super().async_start_new_kernel_client()
        wait = kernel.shell_channel.get_msg

        async def wait_in_slices(timeout=None):
            end = time.monotonic() + (self.timeout if timeout is None else timeout)
            while True:
                try:
                    return await wait(timeout=1)
                except Empty:
                    if time.monotonic() > end:
                        raise

        kernel.shell_channel.get_msg = wait_in_slices
        return kernel
