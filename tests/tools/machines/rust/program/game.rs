//! A platformer that moves as the `friction` model does. SELECT with another button leaves it for
//! one of the scenes. A save that starts with "c" leads to the scene `calls` with no button.

#![no_std]
#![no_main]

extern crate alloc;

mod scenes;

use agb::fixnum::{Num, Vector2D};
use agb::input::{A, ButtonController, SELECT};

type Vector = Vector2D<Num<i32, 8>>;

const SAVE: *const u8 = 0x0E00_0000 as _;
const FLOOR: i32 = 128 << 8;

fn vector(x: i32, y: i32) -> Vector {
    Vector2D { x: Num(x), y: Num(y) }
}

struct Player {
    position: Vector,
    velocity: Vector,
    frame: usize,
}

impl Player {
    fn update(&mut self, input: &ButtonController) {
        let Vector2D { x: Num(mut vx), y: Num(mut vy) } = self.velocity;
        let is_on_ground = self.position.y.0 >= FLOOR;
        let turn = if input.x_tri() == vx.signum() { 1 } else { 2 };
        vx += input.x_tri() * turn * if is_on_ground { 32 } else { 16 };
        if is_on_ground && input.is_just_pressed(A) {
            vy = -512;
        }
        (vx, vy) = (vx * 15 / 16, vy + 12);
        let y = self.position.y.0 + vy;
        self.position = vector(self.position.x.0 + vx, y.min(FLOOR));
        self.velocity = vector(vx, if y > FLOOR { 0 } else { vy });
        agb::animate(&mut self.frame);
    }
}

// This is the shape that #[agb::entry] gives to a game's main.
#[unsafe(export_name = "main")]
extern "C" fn _agb_main_func_1234567890() -> ! {
    fn inner() -> ! {
        let mut input = ButtonController::new();
        if unsafe { SAVE.read_volatile() } == b'c' {
            scenes::calls(&mut ButtonController::new());
        }
        let mut player =
            Player { position: vector(400 << 8, FLOOR), velocity: vector(0, 0), frame: 0 };
        loop {
            input.update();
            if input.is_pressed(SELECT) {
                scenes::play(input);
            }
            player.update(&input);
            agb::commit(player.position.x.0 >> 8, player.position.y.0 >> 8);
        }
    }
    inner()
}
