/**
 * The parts of the standard library through which project types flow. Types are declared once at the top level, and
 * the modules here only repeat their names. A module such as `__anyhow` stands in for that crate where it is not part
 * of the project. A trait's name, written as a type, is any value that implements it.
 */
import { CONTAINERS } from "./prelude-containers.ts";
import { CORE, methods } from "./prelude-core.ts";

/** Other common methods of the standard library, so that a call on an unknown receiver is not guessed to be ours. */
const OTHER_METHODS = `abs add addr and_modify append as_any as_raw_fd bind capacity cast checked_add checked_sub clamp clear
clone_from close concat connect contains contains_key copy_from_slice dedup description display div downcast
downcast_mut downcast_ref drop duration_since elapsed ends_with entries eq_ignore_ascii_case exists extend_from_slice
extension fetch_add fetch_sub field file_name file_type fill finish flush ge gt id into_bytes is_ascii is_dir is_empty is_file is_null is_symlink key kind le
load lt metadata mul name neg not notify_all notify_one offset open pad parent path pow push_str read_exact read_line
read_to_end read_to_string repeat reserve resize reverse saturating_add saturating_sub seek send set shrink_to_fit
shutdown size_hint sort source spawn starts_with status store sub swap to_path_buf truncate unzip wait wake wake_by_ref
write_all write_char write_fmt write_str`;

const MAPS = "use {HashMap, BTreeMap, HashSet, BTreeSet, Entry};";

export const PRELUDE = `${CORE}${CONTAINERS}
trait __Names { ${methods(OTHER_METHODS, "(self)")} }

use {std as core, std as alloc};
mod std {
  mod borrow { use {Borrow, BorrowMut, Cow}; }
  mod boxed { use Box; }
  mod cell { use {Cell, RefCell, UnsafeCell, OnceLock as OnceCell, LazyLock as LazyCell, __Guard as Ref, __Guard as RefMut}; }
  mod clone { use Clone; }
  mod cmp { use {PartialEq, PartialOrd, Ord}; ${methods("min max", "<T>(a: T, b: T) -> T")} }
  mod collections {
    ${MAPS} use {VecDeque, LinkedList, BinaryHeap};
    mod hash_map { ${MAPS} type Iter<K, V> = Iterator<(K, V)>; type Values<K, V> = Iterator<V>; }
    use std::collections::hash_map as btree_map;
  }
  mod convert { use {From, TryFrom, Into, TryInto, AsRef, AsMut}; }
  mod default { use Default; }
  mod ffi { use {OsStr, OsString}; }
  mod fmt { use {Display, Debug, Formatter}; }
  mod future { use Future; }
  mod hash { use Hash; }
  mod fs { use File; }
  mod io { use {__Outcome as Result, Error}; }
  mod iter {
    use {Iterator, IntoIterator, DoubleEndedIterator, ExactSizeIterator, FromIterator, __Flatten as Flatten};
    ${["Peekable", "Rev", "Fuse", "Cloned", "Copied", "Skip", "Take"].map((name) => `type ${name}<I> = I;`).join(" ")}
    ${methods("once repeat", "<T>(value: T) -> Iterator<T>")}
    fn from_fn<T>(f: impl Fn() -> Option<T>) -> Iterator<T>;
    fn successors<T>(first: Option<T>, f: impl Fn(T) -> Option<T>) -> Iterator<T>;
  }
  mod mem { use {ManuallyDrop, MaybeUninit}; fn take<T>(place: T) -> T; fn replace<T>(place: T, value: T) -> T; }
  mod ops { use {Deref, DerefMut, Index, Range, Range as RangeInclusive, Bound, ControlFlow}; }
  mod option { use Option; }
  mod path { use {Path, PathBuf}; }
  mod pin { use Pin; }
  mod process { use Command; }
  mod ptr { use NonNull; fn read<T>(from: T) -> T; }
  mod rc { use {Rc, Weak}; }
  mod result { use Result; }
  mod slice { use {Iterator as Iter, Iterator as IterMut}; }
  mod str { use FromStr; }
  mod string { use String; }
  mod sync {
    use {Arc, Weak, Mutex, Mutex as RwLock, OnceLock, LazyLock};
    use {__Guard as MutexGuard, __Guard as RwLockReadGuard, __Guard as RwLockWriteGuard};
    mod atomic { use AtomicPtr; }
    mod mpsc { use __Receiver as Receiver; }
  }
  mod task { use Poll; }
  mod thread { use {LocalKey, __JoinHandle as JoinHandle}; fn spawn<T>(f: impl Fn() -> T) -> __JoinHandle<T>; }
  mod time { use {Duration, Instant}; }
  mod vec { use {Vec, Iterator as IntoIter, Iterator as Drain}; }
}
type __Outcome<T, E = ()> = Result<T, E>;

mod __anyhow { use __Outcome as Result; }
mod __eyre { use __Outcome as Result; }
mod __miette { use __Outcome as Result; }
mod __hashbrown { ${MAPS} use __hashbrown as hash_map; }
mod __ahash { use {HashMap, HashSet, HashMap as AHashMap, HashSet as AHashSet}; }
mod __rustc_hash { use {HashMap as FxHashMap, HashSet as FxHashSet}; }
mod __indexmap { use {HashMap as IndexMap, HashSet as IndexSet, Entry, __indexmap as map, __indexmap as set}; }
mod __smallvec { type SmallVec<A> = __Inline<A>; }
struct __Inline<A>;
impl<T> __Inline<[T]> { fn deref(&self) -> Vec<T>; }
mod __once_cell { mod sync { use {LazyLock as Lazy, OnceLock as OnceCell}; } use __once_cell::sync as unsync; }
mod __parking_lot { use {__PlainMutex as Mutex, __PlainMutex as RwLock, __Guard as MutexGuard}; }
mod __tokio {
  mod sync { use {__AsyncMutex as Mutex, __AsyncMutex as RwLock}; mod mpsc { use {__AsyncReceiver as Receiver, __AsyncReceiver as UnboundedReceiver}; } }
}
`;

export const STAND_IN_CRATES: ReadonlySet<string> = new Set(PRELUDE.match(/(?<=^mod __)\w+/gm));
