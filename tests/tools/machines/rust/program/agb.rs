//! Has the shapes and names of the agb crate that framelock knows, and nothing else.

#![no_std]

use core::alloc::{GlobalAlloc, Layout};
use core::ptr::with_exposed_provenance_mut as at;

pub mod fixnum {
    #[derive(Clone, Copy)]
    pub struct Num<I, const N: usize>(pub I);

    #[derive(Clone, Copy)]
    pub struct Vector2D<T> {
        pub x: T,
        pub y: T,
    }
}

pub mod input {
    pub const A: u16 = 1;
    pub const B: u16 = 1 << 1;
    pub const SELECT: u16 = 1 << 2;
    pub const START: u16 = 1 << 3;
    pub const RIGHT: u16 = 1 << 4;
    pub const LEFT: u16 = 1 << 5;
    pub const UP: u16 = 1 << 6;
    pub const DOWN: u16 = 1 << 7;
    pub const R: u16 = 1 << 8;
    pub const L: u16 = 1 << 9;

    pub struct ButtonController {
        previous: u16,
        current: u16,
    }

    fn held() -> u16 {
        !unsafe { super::at::<u16>(0x0400_0130).read_volatile() }
    }

    impl ButtonController {
        #[allow(clippy::new_without_default)]
        pub fn new() -> Self {
            let current = held();
            Self { previous: current, current }
        }

        pub fn update(&mut self) {
            self.previous = core::mem::replace(&mut self.current, held());
        }

        pub fn is_pressed(&self, buttons: u16) -> bool {
            self.current & buttons == buttons
        }

        pub fn is_just_pressed(&self, button: u16) -> bool {
            self.current & !self.previous & button != 0
        }

        pub fn x_tri(&self) -> i32 {
            i32::from(self.is_pressed(RIGHT)) - i32::from(self.is_pressed(LEFT))
        }
    }
}

/// Waits for the vertical blank, and puts the first sprite at these pixels.
pub fn commit(x: i32, y: i32) {
    const VBLANK: u16 = 1;
    unsafe {
        at::<u16>(0x0400_0004).write_volatile(VBLANK << 3);
        at::<u16>(0x0400_0200).write_volatile(VBLANK);
        core::arch::asm!("swi 5", clobber_abi("C"));
        at::<u16>(0x0700_0000).write_volatile(y as u16 & 0xFF);
        at::<u16>(0x0700_0002).write_volatile(x as u16 & 0x1FF);
    }
}

/// Without LTO this stays a call, which keeps the struct that holds `frame` in memory.
pub fn animate(frame: &mut usize) {
    *frame = (*frame + 1) % 24;
    unsafe { at::<u16>(0x0700_0004).write_volatile(*frame as u16 / 4) };
}

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;
static mut HEAP_END: usize = 0x0200_0000;

unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe {
            let start = HEAP_END.next_multiple_of(layout.align());
            HEAP_END = start + layout.size();
            at(start)
        }
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

/// Prints at mGBA's fatal level.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe {
        at::<u16>(0x04FF_F780).write_volatile(0xC0DE);
        at::<u32>(0x04FF_F600).write_volatile(u32::from_le_bytes(*b"bug\0"));
        loop {
            at::<u16>(0x04FF_F700).write_volatile(0x100);
        }
    }
}
