//! A game with a move that only A reaches, for the tests of coverage.

#![no_std]
#![no_main]

use agb::input::{A, ButtonController};

struct Player {
    x: i32,
    y: i32,
}

impl Player {
    fn walljump(&mut self) {
        self.y = core::hint::black_box(self.y - 5);
    }

    fn update(&mut self, input: &ButtonController) {
        self.x += input.x_tri();
        if input.is_just_pressed(A) {
            self.walljump();
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut input = ButtonController::new();
    let mut player = Player { x: 0, y: 100 };
    loop {
        input.update();
        player.update(&input);
        agb::commit(player.x, player.y);
    }
}
