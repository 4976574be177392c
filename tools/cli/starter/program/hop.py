"""Reads a line of buttons for each frame, and prints a row for each frame and player."""

import os
import sys
from dataclasses import dataclass

A, RIGHT, LEFT = 1 << 0, 1 << 4, 1 << 5
FLOOR = 136.0
GRAVITY = float(os.environ["FRAMELOCK_KEY_GRAVITY"])
JUMP_SPEED = float(os.environ["FRAMELOCK_KEY_JUMP_SPEED"])


@dataclass
class Hero:
    x: float = 24.0
    y: float = FLOOR
    vx: float = 0.0
    vy: float = 0.0

    def step(self, buttons: int) -> None:
        wanted = 1.5 * (bool(buttons & RIGHT) - bool(buttons & LEFT))
        self.vx += max(-0.25, min(0.25, wanted - self.vx))
        if buttons & A and self.y == FLOOR:
            self.vy = -JUMP_SPEED
        self.vy += GRAVITY
        self.x += self.vx
        self.y += self.vy
        if self.y >= FLOOR:
            self.y, self.vy = FLOOR, 0.0


heroes = [Hero() for _ in range(int(os.environ["FRAMELOCK_PLAYERS"]))]
print("x,y,vx,vy,on_ground")
for line in sys.stdin:
    for hero, buttons in zip(heroes, line.split()):
        hero.step(int(buttons))
        print(hero.x, hero.y, hero.vx, hero.vy, int(hero.y == FLOOR), sep=",")
