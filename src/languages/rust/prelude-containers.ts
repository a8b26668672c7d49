/** The prelude's collections, strings, smart pointers, cells, locks and channels. */
import { methods } from "./prelude-core.ts";

/** Gives each of the types the same source. */
function each(types: string, source: (type: string) => string): string {
  return types.split(" ").map(source).join("\n");
}

/** These keep `String::from(x)` away from a project's `impl From<Id> for String`, unless `x` is an `Id`. */
function standardImpls(type: string, parameters = ""): string {
  const impl = (trait: string, method: string): string =>
    `impl<X, ${parameters}> ${trait}<X> for ${type}<${parameters}> { fn ${method}; }`;
  return [
    impl("From", "from(value: X) -> Self"),
    impl("TryFrom", "try_from(value: X) -> Result<Self, _>"),
    impl("PartialEq", "eq(&self, other: X) -> bool"),
    impl("PartialOrd", "partial_cmp(&self, other: X)"),
  ]
    .join(" ")
    .replaceAll("<>", "");
}

function owned(type: string, parameters = ""): string {
  return `#[derive(Clone, Default)] struct ${type}${parameters && `<${parameters}>`}; ${standardImpls(type, parameters)}`;
}

function pointer(type: string): string {
  return `impl<T> ${type}<T> { ${methods("__pointee deref deref_mut", "(&self) -> &T")} }`;
}

const NUMBERS = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64";

export const CONTAINERS = `
${each(`${NUMBERS} bool char str String Path PathBuf OsStr OsString`, (type) => owned(type))}
${standardImpls("Option", "T")}
${each("Error File Command Formatter Duration Instant", (type) => `struct ${type}; ${standardImpls(type)}`)}
impl Command { ${methods("new arg args env current_dir stdin stdout stderr", "(self, value: _) -> Command")} }
impl Duration { ${methods("from_secs from_millis", "(count: u64) -> Duration")} }
impl bool { fn then<T>(self, f: impl Fn() -> T) -> Option<T>; fn then_some<T>(self, value: T) -> Option<T>; }
impl String { ${methods("deref as_str", "(&self) -> &str")} fn new() -> String; }
impl PathBuf { ${methods("deref as_path", "(&self) -> &Path")} fn new() -> PathBuf; }
impl OsString { ${methods("deref as_os_str", "(&self) -> &OsStr")} fn new() -> OsString; }
impl Path { fn as_ref(&self) -> _; fn new(path: _) -> &Path; fn join(&self, path: _) -> PathBuf; fn as_os_str(&self) -> &OsStr; }
impl OsStr { fn as_ref(&self) -> _; fn new(text: _) -> &OsStr; fn to_str(&self) -> Option<&str>; fn to_owned(&self) -> OsString; }
impl str {
  ${methods("trim trim_start trim_end", "(&self) -> &str")}
  ${methods("to_owned to_lowercase to_uppercase", "(&self) -> String")}
  ${methods("lines split_whitespace", "(&self) -> Iterator<&str>")}
  ${methods("split rsplit split_terminator", "(&self, at: _) -> Iterator<&str>")}
  ${methods("strip_prefix strip_suffix get", "(&self, at: _) -> Option<&str>")}
  fn as_ref(&self) -> _; fn parse<F>(&self) -> Result<F, _>; fn len(&self) -> usize; fn as_bytes(&self) -> &[u8];
  fn chars(&self) -> Iterator<char>; fn bytes(&self) -> Iterator<u8>; fn char_indices(&self) -> Iterator<(usize, char)>;
}

${owned("slice", "T")}
impl<T> IntoIterator for slice<T> { type Item = T; }
impl<T> slice<T> {
  ${methods("iter iter_mut", "(&self) -> Iterator<T>")}
  ${methods("first last first_mut last_mut", "(&self) -> Option<T>")}
  ${methods("get get_mut", "(&self, at: _) -> Option<T>")}
  ${methods("index get_unchecked get_unchecked_mut", "(&self, at: _) -> T")}
  ${methods("to_vec to_owned into_vec", "(&self) -> Vec<T>")}
  ${methods("as_ref as_mut as_slice as_mut_slice", "(&self) -> &[T]")}
  ${methods("chunks chunks_mut chunks_exact windows split", "(&self, size: _) -> Iterator<&[T]>")}
  ${methods("split_at split_at_mut", "(&self, at: usize) -> (&[T], &[T])")}
  ${methods("split_first split_last split_first_mut split_last_mut", "(&self) -> Option<(T, &[T])>")}
  ${methods("sort_by sort_unstable_by", "(&mut self, f: impl Fn(T, T))")}
  ${methods("sort_by_key sort_unstable_by_key sort_by_cached_key binary_search_by partition_point", "(&mut self, f: impl Fn(T))")}
  fn binary_search_by_key(&self, key: _, f: impl Fn(T)) -> Result<usize, usize>;
  fn map<U>(self, f: impl Fn(T) -> U) -> [U];
  fn len(&self) -> usize;
}
${each(
  "Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet",
  (type) => `${owned(type, "T")}
impl<T> IntoIterator for ${type}<T> { type Item = T; }
impl<T> ${type}<T> {
  fn new() -> Self; fn with_capacity(size: usize) -> Self; fn deref(&self) -> &[T]; fn to_owned(&self) -> Self;
  ${methods("pop pop_front pop_back front back front_mut back_mut peek", "(&mut self) -> Option<T>")}
  ${methods("drain range union intersection difference", "(&mut self, other: _) -> Iterator<T>")}
  ${methods("retain retain_mut dedup_by_key", "(&mut self, f: impl Fn(T))")}
  ${methods("push push_back push_front", "(&mut self, value: T)")}
  fn dedup_by(&mut self, f: impl Fn(T, T)); fn split_off(&mut self, at: _) -> Self; fn extend(&mut self, items: _);
}`,
)}
impl<T> Vec<T> { ${methods("remove swap_remove", "(&mut self, at: usize) -> T")} fn into_boxed_slice(self) -> Box<[T]>; }
impl<T> VecDeque<T> { fn remove(&mut self, at: usize) -> Option<T>; }
${each(
  "HashMap BTreeMap",
  (type) => `${owned(type, "K, V")}
impl<K, V> IntoIterator for ${type}<K, V> { type Item = (K, V); }
impl<K, V> ${type}<K, V> {
  fn new() -> Self; fn with_capacity(size: usize) -> Self;
  ${methods("get get_mut remove swap_remove shift_remove", "(&self, key: _) -> Option<V>")}
  ${methods("get_key_value remove_entry get_index", "(&self, key: _) -> Option<(K, V)>")}
  ${methods("first_key_value last_key_value pop_first pop_last", "(&self) -> Option<(K, V)>")}
  ${methods("iter iter_mut drain range range_mut", "(&self) -> Iterator<(K, V)>")}
  ${methods("keys into_keys", "(&self) -> Iterator<K>")}
  ${methods("values values_mut into_values", "(&self) -> Iterator<V>")}
  fn index(&self, key: _) -> V; fn insert(&mut self, key: K, value: V) -> Option<V>;
  fn entry(&mut self, key: K) -> Entry<V>; fn retain(&mut self, f: impl Fn(K, V));
}`,
)}
enum Entry<V> { Occupied(__Slot<V>), Vacant(__Slot<V>) }
impl<V> Entry<V> {
  ${methods("or_insert or_insert_with or_insert_with_key", "(self, value: _) -> V")}
  fn or_default(self) -> V; fn and_modify(self, f: impl Fn(V)) -> Self;
}
struct __Slot<V>;
impl<V> __Slot<V> { ${methods("get get_mut into_mut remove", "(self) -> V")} fn insert(self, value: V) -> V; }

${each(
  "Box Rc Arc",
  (type) => `${owned(type, "T")} ${pointer(type)}
impl<T> ${type}<T> {
  fn new<U>(value: U) -> ${type}<U>; fn pin<U>(value: U) -> Pin<${type}<U>>; fn from_raw<U>(raw: U) -> ${type}<U>;
  ${methods("as_ref as_mut borrow", "(&self) -> &T")}
  ${methods("into_raw leak as_ptr make_mut", `<U>(this: ${type}<U>) -> U`)}
  fn downgrade<U>(this: ${type}<U>) -> Weak<U>; fn try_unwrap<U>(this: ${type}<U>) -> Result<U, _>;
}`,
)}
#[derive(Clone)] struct Weak<T>;
impl<T> Weak<T> { fn upgrade(&self) -> Option<Arc<T>>; }
#[derive(Clone)] enum Cow<T> { Borrowed(T), Owned(T) }
impl<T> Cow<T> { ${methods("as_ref to_mut into_owned", "(self) -> T")} }
struct Pin<T>; struct __Guard<T>; struct ManuallyDrop<T>; struct LazyLock<T>;
${each("Cow Pin __Guard ManuallyDrop LazyLock", pointer)}
impl<T> Pin<T> {
  ${methods("new new_unchecked", "<U>(pointer: U) -> Pin<U>")}
  ${methods("as_ref as_mut", "(&self) -> Self")}
  ${methods("get_ref get_mut get_unchecked_mut", "(self) -> T")}
}
impl<T> ManuallyDrop<T> { fn new<U>(value: U) -> ManuallyDrop<U>; }
impl<T> LazyLock<T> { fn new<U>(f: impl Fn() -> U) -> LazyLock<U>; }

${each(
  "Cell RefCell UnsafeCell AtomicPtr MaybeUninit Mutex __PlainMutex __AsyncMutex",
  (type) => `#[derive(Clone, Default)] struct ${type}<T>; impl<T> ${type}<T> { fn new<U>(value: U) -> ${type}<U>; }`,
)}
${each("Cell UnsafeCell", (type) => `impl<T> ${type}<T> { ${methods("get get_mut take replace into_inner", "(self) -> T")} }`)}
impl<T> AtomicPtr<T> {
  ${methods("load swap get_mut", "(&self, order: _) -> T")}
  ${methods("compare_exchange compare_exchange_weak", "(&self, order: _) -> Result<T, T>")}
}
struct NonNull<T>;
impl<T> NonNull<T> { fn new<U>(raw: U) -> Option<NonNull<U>>; ${methods("new_unchecked from", "<U>(raw: U) -> NonNull<U>")} }
impl<T> NonNull<T> { ${methods("as_ref as_mut as_ptr", "(self) -> T")} fn cast<U>(self) -> NonNull<U>; }
impl<T> MaybeUninit<T> { ${methods("assume_init assume_init_ref assume_init_mut as_ptr as_mut_ptr", "(self) -> T")} }
impl<T> RefCell<T> {
  ${methods("borrow borrow_mut", "(&self) -> __Guard<T>")}
  ${methods("try_borrow try_borrow_mut", "(&self) -> Result<__Guard<T>, _>")}
  ${methods("get_mut take replace into_inner", "(self) -> T")}
}
impl<T> Mutex<T> {
  ${methods("lock try_lock read write try_read try_write", "(&self) -> Result<__Guard<T>, __Poisoned<__Guard<T>>>")}
  ${methods("get_mut into_inner", "(self) -> Result<T, __Poisoned<T>>")}
}
struct __Poisoned<T>;
impl<T> __Poisoned<T> { fn into_inner(self) -> T; }
impl<T> __PlainMutex<T> {
  ${methods("lock read write", "(&self) -> __Guard<T>")}
  ${methods("try_lock try_read try_write", "(&self) -> Option<__Guard<T>>")}
  ${methods("get_mut into_inner", "(self) -> T")}
}
impl<T> __AsyncMutex<T> {
  ${methods("lock read write lock_owned", "(&self) -> Future<__Guard<T>>")}
  ${methods("try_lock try_read try_write", "(&self) -> Result<__Guard<T>, _>")}
}
struct OnceLock<T>;
impl<T> OnceLock<T> {
  ${methods("get get_mut take", "(&self) -> Option<T>")}
  fn get_or_init(&self, f: _) -> T; fn get_or_try_init(&self, f: _) -> Result<T, _>;
}
struct LocalKey<T>;
impl<T> LocalKey<T> { fn with<R>(&self, f: impl Fn(T) -> R) -> R; fn try_with<R>(&self, f: impl Fn(T) -> R) -> Result<R, _>; }
struct __Receiver<T>; struct __AsyncReceiver<T>; struct __JoinHandle<T>;
impl<T> IntoIterator for __Receiver<T> { type Item = T; }
impl<T> __Receiver<T> {
  ${methods("recv try_recv recv_timeout", "(&self) -> Result<T, _>")}
  ${methods("iter try_iter", "(&self) -> Iterator<T>")}
}
impl<T> __AsyncReceiver<T> { fn recv(&mut self) -> Future<Option<T>>; fn try_recv(&mut self) -> Result<T, _>; }
impl<T> __JoinHandle<T> { fn join(self) -> Result<T, _>; }
`;
