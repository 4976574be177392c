//! In each scene, RIGHT adds 1 to an x that starts at 10.

use agb::input::{A, B, ButtonController, DOWN, L, LEFT, R, RIGHT, START, UP};
use alloc::{boxed::Box, rc::Rc, string::String, vec::Vec};
use core::cell::{Cell, RefCell};
use core::hint::black_box;

use crate::{Vector, vector};

#[inline(never)]
pub fn play(mut input: ButtonController) -> ! {
    type Loop = fn(&mut ButtonController) -> !;
    let scenes: [(u16, Loop); 13] = [
        (A | B, borrowed),
        (A | L, kept_in_loop),
        (A | R, lent_box),
        (A | UP, kept_box),
        (A | DOWN, lent_for_good),
        (A, stale),
        (B, kept),
        (UP, respawning),
        (DOWN, lent),
        (LEFT, boxed),
        (RIGHT, shared),
        (L, containers),
        (R, calls),
    ];
    let (_, scene) = scenes.iter().find(|(buttons, _)| input.is_pressed(*buttons)).unwrap();
    scene(&mut input)
}

struct Walker {
    x: i32,
    steps: i32,
    lives: i32,
}

impl Walker {
    // The caller must then give it a stack slot.
    #[inline(never)]
    fn new() -> Self {
        Self { x: black_box(10), steps: 0, lives: 3 }
    }

    #[inline(always)]
    fn walk(&mut self, input: &ButtonController) {
        self.x += input.x_tri();
        self.steps += 1;
    }

    #[inline(always)]
    fn tick(&mut self, input: &mut ButtonController) {
        input.update();
        self.walk(input);
        agb::commit(self.x, self.steps);
    }

    #[inline(never)]
    fn run(&mut self, input: &mut ButtonController) {
        while !input.is_pressed(START) {
            self.tick(input);
        }
    }
}

fn stale(input: &mut ButtonController) -> ! {
    let mut walker = Walker::new();
    loop {
        walker.tick(input);
    }
}

fn kept(input: &mut ButtonController) -> ! {
    let mut walker = Walker::new();
    black_box(&walker);
    loop {
        input.update();
        walker.walk(input);
        agb::commit(walker.x, walker.steps);
    }
}

// Every call in the loop is made while the walker is borrowed, so its escape changes nothing.
fn borrowed(input: &mut ButtonController) -> ! {
    let mut walker = Walker::new();
    walker.lives = 9; // or the compiler may merge this function with `kept`
    black_box(&walker);
    loop {
        walker.tick(input);
    }
}

fn kept_in_loop(input: &mut ButtonController) -> ! {
    let mut walker = Walker::new();
    loop {
        walker.tick(input);
        black_box(&mut walker);
    }
}

// The outer loop writes the slot and reads it, but the inner one leaves it stale.
fn respawning(input: &mut ButtonController) -> ! {
    let mut walker = Walker::new();
    loop {
        for _ in 0..black_box(100) {
            walker.tick(input);
        }
        walker = Walker::new();
    }
}

// The slot is right until the method is called, and again when that returns.
fn lent(input: &mut ButtonController) -> ! {
    let mut walker = Walker::new();
    black_box(&walker);
    loop {
        walker.run(input);
        input.update();
    }
}

#[inline(never)]
fn new_box() -> Box<Walker> {
    Box::new(Walker::new())
}

fn boxed(input: &mut ButtonController) -> ! {
    let mut walker = new_box();
    loop {
        walker.tick(input);
    }
}

// Nothing shows where this pointer came from.
fn kept_box(input: &mut ButtonController) -> ! {
    let mut walker = black_box(new_box());
    loop {
        black_box(&walker);
        walker.tick(input);
    }
}

fn lent_box(input: &mut ButtonController) -> ! {
    let mut walker = new_box();
    loop {
        black_box(&mut walker);
        walker.run(input);
        input.update();
    }
}

enum Pose {
    Standing,
    Walking { frames: u8 },
}

struct Hero {
    position: Vector,
    pose: Pose,
    target: Option<i16>,
    is_moving: bool,
    continues: u8,
}

impl Hero {
    #[inline(never)]
    fn update(&mut self, input: &ButtonController) {
        self.position.x.0 += input.x_tri() << 8;
        self.is_moving = input.x_tri() != 0;
        self.pose = match self.pose {
            _ if !self.is_moving => Pose::Standing,
            Pose::Standing => Pose::Walking { frames: 1 },
            Pose::Walking { frames } => Pose::Walking { frames: frames + 1 },
        };
        if input.is_just_pressed(A) {
            self.target = self.target.xor(Some(-7));
        }
    }
}

// Nothing uses `continues`, and nothing shows `pose` or `target`.
fn shared(input: &mut ButtonController) -> ! {
    let mut hero = Hero {
        position: vector(10 << 8, 128),
        pose: Pose::Standing,
        target: None,
        is_moving: false,
        continues: 2,
    };
    loop {
        input.update();
        hero.update(input);
        agb::commit(hero.position.x.0 >> 8, hero.continues.into());
    }
}

struct World {
    trail: Vec<Vector>,
    heights: &'static [u16],
    name: String,
    score: RefCell<i32>,
    coins: Rc<Cell<u8>>,
    boss: Box<Walker>,
    pet: Option<Box<Walker>>,
}

impl World {
    #[inline(never)]
    fn update(&mut self, input: &ButtonController) {
        self.boss.x += input.x_tri();
        if input.is_pressed(RIGHT) {
            self.trail.push(vector(self.boss.x << 8, 64));
            *self.score.borrow_mut() += 5;
            self.coins.set(self.coins.get() + 1);
        }
        if input.is_pressed(B) {
            self.trail.pop();
            self.heights = &self.heights[1..];
            self.name.push('!');
            self.pet = Some(new_box());
        }
    }
}

fn containers(input: &mut ButtonController) -> ! {
    let mut world = World {
        trail: Vec::new(),
        heights: &[7, 8, 9],
        name: String::new(),
        score: RefCell::new(100),
        coins: Rc::default(),
        boss: new_box(),
        pet: None,
    };
    loop {
        input.update();
        world.update(input);
        agb::commit(world.boss.x, world.boss.lives);
    }
}

trait Scene {
    fn advance(&mut self, input: &mut ButtonController);
}

impl Scene for Walker {
    #[inline(never)]
    fn advance(&mut self, input: &mut ButtonController) {
        self.tick(input);
        assert!(!input.is_pressed(START));
    }
}

#[inline(never)]
fn count<T: Into<i32>>(walker: &mut Walker, amount: T) {
    walker.lives += amount.into();
}

#[inline(never)]
fn advance_for_ever(walker: &mut Walker, input: &mut ButtonController) -> ! {
    loop {
        walker.advance(input);
    }
}

fn lent_for_good(input: &mut ButtonController) -> ! {
    let mut walker = Walker::new();
    advance_for_ever(&mut walker, input)
}

pub fn calls(input: &mut ButtonController) -> ! {
    let mut walker = Walker::new();
    loop {
        if input.is_pressed(A) {
            count(&mut walker, black_box(100_u8));
        } else {
            count(&mut walker, black_box(-1_i16));
        }
        walker.advance(input);
    }
}
