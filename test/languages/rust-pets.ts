/** The start of a Rust fixture: two types with the same method names, so that matching by name cannot pass. */
export const PETS = `
//- src/lib.rs
mod user;
#[derive(Clone, Default)]
pub struct Cat;
impl Cat { pub fn new() -> Self { Cat } pub fn speak(&self) {} }
#[derive(Clone)]
pub struct Dog;
impl Dog { pub fn new() -> Dog { Dog } pub fn speak(&self) {} }
//- src/user.rs
use crate::*;`;
