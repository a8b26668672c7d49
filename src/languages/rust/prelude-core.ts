/** The prelude's traits, iterators, `Option` and `Result`. `protocols.ts` explains the names that start with `__`. */

export const CORE = `
trait Any {
  fn clone(&self) -> Self; fn to_owned(&self) -> Self; fn to_string(&self) -> String;
  fn into(self) -> _; fn try_into(self) -> Result<_, _>;
}
trait Clone { fn clone(&self) -> Self; }
trait Default { fn default() -> Self; }
trait From<T> { fn from(value: T) -> Self; }
trait TryFrom<T> { type Error; fn try_from(value: T) -> Result<Self, Self::Error>; }
trait FromStr { type Err; fn from_str(text: &str) -> Result<Self, Self::Err>; }
trait FromIterator<T> { fn from_iter(items: _) -> Self; }
trait Into<T> { fn into(self) -> T; }
trait TryInto<T> { fn try_into(self) -> Result<T, _>; }
trait AsRef<T> { fn as_ref(&self) -> &T; }
trait AsMut<T> { fn as_mut(&mut self) -> &mut T; }
trait Borrow<T> { fn borrow(&self) -> &T; }
trait BorrowMut<T> { fn borrow_mut(&mut self) -> &mut T; }
trait Deref { type Target; fn deref(&self) -> &Self::Target; }
trait DerefMut: Deref<Target = Self::Target> { type Target; fn deref_mut(&mut self) -> &mut Self::Target; }
trait Index<I> { type Output; fn index(&self, at: I) -> &Self::Output; }
trait Future { type Output; fn __await(self) -> Self::Output; fn poll(self, cx: _) -> Poll<Self::Output>; }
trait Display { fn fmt(&self, out: _); }
trait Debug { fn fmt(&self, out: _); }
trait Hash { fn hash(&self, state: _); }
trait PartialEq { fn eq(&self, other: _) -> bool; fn ne(&self, other: _) -> bool; }
trait PartialOrd { fn partial_cmp(&self, other: _); }
trait Ord { fn cmp(&self, other: _); fn max(self, other: _) -> Self; fn min(self, other: _) -> Self; }

trait IntoIterator { type Item; fn __item(self) -> Self::Item; fn into_iter(self) -> Iterator<Self::Item>; }
trait DoubleEndedIterator: Iterator<Self::Item> { type Item; }
trait ExactSizeIterator: Iterator<Self::Item> { type Item; }
trait Iterator: IntoIterator<Self::Item> {
  type Item;
  fn __item(self) -> Self::Item;
  ${methods("next next_back last min max peek peek_mut", "(self) -> Option<Self::Item>")}
  ${methods("nth nth_back next_if_eq", "(self, n: _) -> Option<Self::Item>")}
  ${methods("find rfind next_if min_by_key max_by_key", "(self, f: impl Fn(Self::Item)) -> Option<Self::Item>")}
  ${methods("min_by max_by reduce", "(self, f: impl Fn(Self::Item, Self::Item)) -> Option<Self::Item>")}
  ${methods("cloned copied rev peekable fuse cycle", "(self) -> Iterator<Self::Item>")}
  ${methods("skip take step_by", "(self, n: usize) -> Iterator<Self::Item>")}
  ${methods("filter skip_while take_while inspect", "(self, f: impl Fn(Self::Item)) -> Iterator<Self::Item>")}
  ${methods("any all for_each try_for_each", "(self, f: impl Fn(Self::Item)) -> bool")}
  ${methods("position rposition", "(self, f: impl Fn(Self::Item)) -> Option<usize>")}
  ${methods("filter_map map_while flat_map", "<B>(self, f: impl Fn(Self::Item) -> IntoIterator<B>) -> Iterator<B>")}
  ${methods("fold rfold", "<B>(self, start: B, f: impl Fn(B, Self::Item) -> B) -> B")}
  fn by_ref(&mut self) -> &mut Self;
  fn map<B>(self, f: impl Fn(Self::Item) -> B) -> Iterator<B>;
  fn find_map<B>(self, f: impl Fn(Self::Item) -> Option<B>) -> Option<B>;
  fn try_fold<B, R>(self, start: B, f: impl Fn(B, Self::Item) -> R) -> R;
  fn scan<S, B>(self, start: S, f: impl Fn(S, Self::Item) -> Option<B>) -> Iterator<B>;
  fn chain(self, other: _) -> Iterator<Self::Item>;
  fn zip<B>(self, other: impl IntoIterator<B>) -> Iterator<(Self::Item, B)>;
  fn enumerate(self) -> Iterator<(usize, Self::Item)>;
  fn partition(self, f: impl Fn(Self::Item)) -> (Vec<Self::Item>, Vec<Self::Item>);
  fn collect(self) -> Vec<Self::Item>;
  fn sum<S>(self) -> S;
  fn count(self) -> usize;
}

impl<T> Iterator<IntoIterator<T>> { fn flatten(self) -> Iterator<T>; }
struct __Flatten<I>;
impl<T> __Flatten<Iterator<IntoIterator<T>>> { fn deref(&self) -> Iterator<T>; }

#[derive(Clone, Default)] enum Option<T> { Some(T), None }
use Option::{Some, None};
impl<T> IntoIterator for Option<T> { type Item = T; }
impl<T> Option<T> {
  ${methods("__try unwrap unwrap_or_default unwrap_unchecked get_or_insert_default", "(self) -> T")}
  ${methods("expect unwrap_or unwrap_or_else insert get_or_insert get_or_insert_with", "(self, other: _) -> T")}
  ${methods("as_ref as_mut as_deref as_deref_mut as_pin_mut cloned copied take", "(self) -> Option<T>")}
  ${methods("or or_else xor replace", "(self, other: _) -> Option<T>")}
  ${methods("filter inspect take_if", "(self, f: impl Fn(T)) -> Option<T>")}
  ${methods("is_some_and is_none_or", "(self, f: impl Fn(T)) -> bool")}
  ${methods("is_some is_none", "(&self) -> bool")}
  ${methods("iter iter_mut", "(&self) -> Iterator<T>")}
  ${methods("map_or map_or_else", "<U>(self, default: _, f: impl Fn(T) -> U) -> U")}
  ${methods("context with_context", "(self, context: _) -> Result<T, _>")}
  fn map<U>(self, f: impl Fn(T) -> U) -> Option<U>;
  fn and<U>(self, other: Option<U>) -> Option<U>;
  fn and_then<U>(self, f: impl Fn(T) -> Option<U>) -> Option<U>;
  fn ok_or<E>(self, error: E) -> Result<T, E>;
  fn ok_or_else<E>(self, f: impl Fn() -> E) -> Result<T, E>;
  fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
  fn flatten(self) -> T;
}
impl<T, E> Option<Result<T, E>> { fn transpose(self) -> Result<Option<T>, E>; }

#[derive(Clone)] enum Result<T, E> { Ok(T), Err(E) }
use Result::{Ok, Err};
impl<T, E> IntoIterator for Result<T, E> { type Item = T; }
impl<T, E> Result<T, E> {
  ${methods("__try unwrap unwrap_or_default unwrap_unchecked", "(self) -> T")}
  ${methods("expect unwrap_or", "(self, other: _) -> T")}
  ${methods("as_ref as_mut as_deref as_deref_mut cloned copied", "(self) -> Result<T, E>")}
  ${methods("is_ok is_err", "(&self) -> bool")}
  ${methods("iter iter_mut", "(&self) -> Iterator<T>")}
  ${methods("or context with_context wrap_err wrap_err_with", "(self, other: _) -> Result<T, _>")}
  fn unwrap_or_else(self, f: impl Fn(E)) -> T;
  fn unwrap_err(self) -> E; fn expect_err(self, message: _) -> E;
  fn ok(self) -> Option<T>; fn err(self) -> Option<E>;
  fn map<U>(self, f: impl Fn(T) -> U) -> Result<U, E>;
  fn map_err<F>(self, f: impl Fn(E) -> F) -> Result<T, F>;
  fn map_or<U>(self, default: _, f: impl Fn(T) -> U) -> U;
  fn map_or_else<U>(self, default: impl Fn(E), f: impl Fn(T) -> U) -> U;
  fn and<U>(self, other: Result<U, _>) -> Result<U, E>;
  fn and_then<U>(self, f: impl Fn(T) -> Result<U, _>) -> Result<U, E>;
  fn or_else<F>(self, f: impl Fn(E) -> Result<_, F>) -> Result<T, F>;
  fn inspect(self, f: impl Fn(T)) -> Result<T, E>; fn inspect_err(self, f: impl Fn(E)) -> Result<T, E>;
  fn is_ok_and(self, f: impl Fn(T)) -> bool; fn is_err_and(self, f: impl Fn(E)) -> bool;
}
impl<T, E> Result<Option<T>, E> { fn transpose(self) -> Option<Result<T, E>>; }

enum Poll<T> { Ready(T), Pending }
impl<T> Poll<T> { fn __try(self) -> T; fn map<U>(self, f: impl Fn(T) -> U) -> Poll<U>; }
enum ControlFlow<B, C> { Break(B), Continue(C) }
impl<B, C> ControlFlow<B, C> { fn __try(self) -> C; }
enum Bound<T> { Included(T), Excluded(T), Unbounded }
struct Range<T> { start: T, end: T }
impl<T> Iterator for Range<T> { type Item = T; }
`;

/** Declares several methods of one signature. */
export function methods(names: string, signature: string): string {
  return names
    .split(/\s+/)
    .map((name) => `fn ${name}${signature};`)
    .join(" ");
}
