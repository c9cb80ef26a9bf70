"""The least a pygame page can do: one full-window blit a frame.

Sets window.firstFrameMs, then window.medianFrameMs after 120 frames.
"""

import asyncio
import time

import js
import pygame
from pyodide.ffi import create_once_callable


def next_frame():
    frame = asyncio.get_event_loop().create_future()
    js.requestAnimationFrame(create_once_callable(frame.set_result))
    return frame


pygame.display.init()
size = round(js.innerWidth * js.devicePixelRatio), round(js.innerHeight * js.devicePixelRatio)
screen = pygame.display.set_mode(size)
backdrop = pygame.Surface(size).convert()
backdrop.fill((20, 30, 50))
costs = []
for count in range(120):
    began = time.perf_counter()
    pygame.event.get()
    screen.blit(backdrop, (0, 0))
    pygame.display.flip()
    costs.append(time.perf_counter() - began)
    if count == 0:
        js.window.firstFrameMs = js.performance.now()
    await next_frame()  # noqa: F704 - Pyodide runs this file as a coroutine
js.window.medianFrameMs = sorted(costs)[60] * 1000
