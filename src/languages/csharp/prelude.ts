/**
 * The part of the class library that carries types through a program, or tells overloads apart. Unlike real C#, it has
 * no namespaces and no bodies, and LINQ's operators are members of `IEnumerable<T>`. Names with `__` are made up.
 */

function each(names: string, declare: (name: string) => string): string {
  return names.trim().split(/\s+/).map(declare).join("\n");
}

/** Methods of which only the result matters, by its type. They take any arguments. */
function loose(namesByResult: Record<string, string>): string {
  return Object.entries(namesByResult)
    .map(([result, names]) => each(names, (name) => `public ${result} ${name}(params dynamic[] any);`))
    .join("\n");
}

function delegates(): string {
  return Array.from({ length: 9 }, (_, count) => {
    const types = Array.from({ length: count }, (_, i) => `T${i}`);
    const parameters = types.map((type) => `${type} a${type}`).join(", ");
    const action = count > 0 ? `Action<${types.join(", ")}>` : "Action";
    return `delegate void ${action}(${parameters});\ndelegate R Func<${[...types, "R"].join(", ")}>(${parameters});`;
  }).join("\n");
}

const CORE = `
class Object {
  public string ToString(); public bool Equals(object other); public int GetHashCode(); public Type GetType();
  public bool Equals(object a, object b); public bool ReferenceEquals(object a, object b); public object MemberwiseClone();
}
interface IDisposable { void Dispose(); }
interface IAsyncDisposable { ValueTask DisposeAsync(); }
interface IComparable { int CompareTo(object other); }
interface IComparable<T> { int CompareTo(T other); }
interface IEquatable<T> { bool Equals(T other); }
interface IFormattable {}
interface IConvertible {}
${each(
  "Boolean Byte SByte Int16 UInt16 Char Int32 UInt32 Int64 UInt64 IntPtr UIntPtr Single Double Decimal DateTime TimeSpan DateTimeOffset Guid",
  (name) =>
    `struct ${name} : IComparable, IComparable<${name}>, IEquatable<${name}>, IFormattable, IConvertible {
      public ${name} MinValue, MaxValue, Now, UtcNow, Today, Zero, Empty; public bool HasValue;
      ${loose({ string: "ToString", bool: "TryParse", [name]: "Parse GetValueOrDefault" })} }`,
)}
class String : IEnumerable<char>, IComparable, IComparable<string>, IEquatable<string>, IConvertible {
  public int Length; public string Empty; public char this[int i] { get; }
  ${loose({
    string: `Substring Trim TrimStart TrimEnd ToLower ToUpper ToLowerInvariant ToUpperInvariant Replace PadLeft PadRight
      Remove Insert Normalize Format Join Concat`,
    bool: "StartsWith EndsWith Contains IsNullOrEmpty IsNullOrWhiteSpace",
    int: "IndexOf LastIndexOf IndexOfAny Compare CompareOrdinal",
    "string[]": "Split",
    "char[]": "ToCharArray",
    "ReadOnlySpan<char>": "AsSpan",
  })}
}
class StringBuilder { public int Length; ${loose({ StringBuilder: "Append AppendLine AppendFormat Insert Replace Clear" })} }
class Enum : IComparable, IFormattable, IConvertible {
  public bool HasFlag(Enum flag); public T Parse<T>(params dynamic[] any); public T[] GetValues<T>();
}
class Type { public string Name, FullName, Namespace; public Type BaseType; }
class Attribute {}
class Delegate {}
class EventArgs {}
struct CancellationToken { public CancellationToken None; }
class CancellationTokenSource : IDisposable { public CancellationToken Token; public void Cancel(); }
class Exception { public string Message; public Exception InnerException; }
${each(
  "Argument InvalidOperation NotSupported NotImplemented Format IO Timeout OperationCanceled Aggregate KeyNotFound",
  (name) => `class ${name}Exception : Exception {}`,
)}
${each("ArgumentNull ArgumentOutOfRange", (name) => `class ${name}Exception : ArgumentException {}`)}
${delegates()}
delegate bool Predicate<T>(T value);
delegate int Comparison<T>(T a, T b);
delegate void EventHandler(object sender, EventArgs e);
delegate void EventHandler<T>(object sender, T e);
class Lazy<T> { public Lazy(Func<T> create, params dynamic[] any); public T Value; }
${each("ThreadLocal AsyncLocal IOptions IOptionsSnapshot", (name) => `class ${name}<T> { public T Value; }`)}
class IOptionsMonitor<T> { public T CurrentValue; }
class WeakReference<T> { public bool TryGetTarget(out T target); }
class Tuple<A, B> { public A Item1; public B Item2; public void Deconstruct(out A a, out B b); }
class Tuple { public Tuple<A, B> Create<A, B>(A a, B b); }
class Activator { public T CreateInstance<T>(); }
interface IServiceProvider { IEnumerable<T> GetServices<T>(); }
`;

const TASKS = `
class Task {
  public Task CompletedTask; public Task ConfigureAwait(bool resume); public void Wait(); public Task Delay(params dynamic[] any);
  public Task<T> FromResult<T>(T value);
  public Task<T> Run<T>(Func<Task<T>> work, CancellationToken token = default);
  public Task<T> Run<T>(Func<T> work, CancellationToken token = default);
  public Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks); public Task<T[]> WhenAll<T>(params Task<T>[] tasks);
  public Task<Task<T>> WhenAny<T>(IEnumerable<Task<T>> tasks);
}
class Task<T> : Task {
  public T __awaited, Result; public Task<T> ConfigureAwait(bool resume); public Task<T> GetAwaiter(); public T GetResult();
  public Task<T> WaitAsync(params dynamic[] any); public Task<R> ContinueWith<R>(Func<Task<T>, R> next, params dynamic[] any);
}
struct ValueTask { public ValueTask ConfigureAwait(bool resume); public Task AsTask(); }
struct ValueTask<T> {
  public T __awaited, Result; public ValueTask<T> ConfigureAwait(bool resume); public Task<T> AsTask();
  public Task<T> GetAwaiter();
}
class TaskCompletionSource<T> { public Task<T> Task; public void SetResult(T value); public bool TrySetResult(T value); }
interface IAsyncEnumerator<T> { T Current { get; } ValueTask<bool> MoveNextAsync(); }
interface IAsyncEnumerable<T> {
  IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken token = default);
  ${loose({ "IAsyncEnumerable<T>": "ConfigureAwait WithCancellation" })}
}
`;

const TOKEN = "CancellationToken token = default";
const SEQUENCES = `
interface IEnumerator { object Current { get; } bool MoveNext(); }
interface IEnumerator<T> : IEnumerator, IDisposable { T Current { get; } }
interface IEnumerable { IEnumerator GetEnumerator(); IEnumerable<R> Cast<R>(); IEnumerable<R> OfType<R>(); }
interface IEnumerable<T> : IEnumerable {
  IEnumerator<T> GetEnumerator();
  ${each("Where TakeWhile SkipWhile", (name) => `IEnumerable<T> ${name}(Func<T, bool> test); IEnumerable<T> ${name}(Func<T, int, bool> test);`)}
  IEnumerable<R> Select<R>(Func<T, R> map); IEnumerable<R> Select<R>(Func<T, int, R> map);
  IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> map);
  IEnumerable<R> SelectMany<C, R>(Func<T, IEnumerable<C>> map, Func<T, C, R> result);
  ${each(
    "OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy",
    (name) => `IEnumerable<T> ${name}<K>(Func<T, K> key, IComparer<K> comparer = null);`,
  )}
  ${each(
    "First FirstOrDefault Last LastOrDefault Single SingleOrDefault",
    (name) => `T ${name}(); T ${name}(Func<T, bool> test);`,
  )}
  ${each("Any All", (name) => `bool ${name}(); bool ${name}(Func<T, bool> test);`)}
  int Count(); int Count(Func<T, bool> test); bool Contains(T item); T ElementAt(int index); T ElementAtOrDefault(int index);
  ${each("Min Max Sum Average", (name) => `T ${name}(); R ${name}<R>(Func<T, R> value);`)}
  ${each("MinBy MaxBy", (name) => `T ${name}<K>(Func<T, K> key);`)}
  T Aggregate(Func<T, T, T> step); A Aggregate<A>(A seed, Func<A, T, A> step);
  IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> key);
  IEnumerable<IGrouping<K, E>> GroupBy<K, E>(Func<T, K> key, Func<T, E> element);
  IEnumerable<R> GroupBy<K, R>(Func<T, K> key, Func<K, IEnumerable<T>, R> result);
  IEnumerable<R> Join<U, K, R>(IEnumerable<U> inner, Func<T, K> key, Func<U, K> innerKey, Func<T, U, R> result);
  IEnumerable<R> Zip<U, R>(IEnumerable<U> other, Func<T, U, R> result);
  IEnumerable<(T First, U Second)> Zip<U>(IEnumerable<U> other);
  Dictionary<K, T> ToDictionary<K>(Func<T, K> key, IEqualityComparer<K> comparer = null);
  Dictionary<K, V> ToDictionary<K, V>(Func<T, K> key, Func<T, V> value, IEqualityComparer<K> comparer = null);
  ILookup<K, T> ToLookup<K>(Func<T, K> key);
  List<T> ToList(); T[] ToArray(); HashSet<T> ToHashSet(); IEnumerable<T[]> Chunk(int size);
  ImmutableArray<T> ToImmutableArray(); ImmutableList<T> ToImmutableList(); IQueryable<T> AsQueryable();
  ${each("Skip Take SkipLast TakeLast", (name) => `IEnumerable<T> ${name}(int count);`)}
  ${each("Concat Union Except Intersect", (name) => `IEnumerable<T> ${name}(IEnumerable<T> other);`)}
  ${each("Append Prepend", (name) => `IEnumerable<T> ${name}(T item);`)}
  ${each("Distinct Reverse AsEnumerable DefaultIfEmpty Order AsParallel AsNoTracking", (name) => `IEnumerable<T> ${name}();`)}
  ${each("Include", (name) => `IEnumerable<T> ${name}<P>(Func<T, P> path);`)}
  Task<List<T>> ToListAsync(${TOKEN}); Task<T[]> ToArrayAsync(${TOKEN});
  ${each(
    "FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync",
    (name) => `Task<T> ${name}(${TOKEN}); Task<T> ${name}(Func<T, bool> test, ${TOKEN});`,
  )}
  Task<bool> AnyAsync(Func<T, bool> test, ${TOKEN});
}
interface IQueryable<T> : IEnumerable<T> {
  IQueryable<T> Where(Func<T, bool> test); IQueryable<R> Select<R>(Func<T, R> map);
  ${each("OrderBy OrderByDescending ThenBy ThenByDescending Include", (name) => `IQueryable<T> ${name}<K>(Func<T, K> key);`)}
  IQueryable<T> Skip(int count); IQueryable<T> Take(int count); IQueryable<T> AsNoTracking();
}
class DbSet<T> : IQueryable<T> { ${loose({ T: "Find", "ValueTask<T>": "FindAsync" })} }
interface IOrderedEnumerable<T> : IEnumerable<T> {}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
interface IComparer<T> { int Compare(T a, T b); }
interface IEqualityComparer<T> { bool Equals(T a, T b); }
class Enumerable {
  public IEnumerable<T> Empty<T>(); public IEnumerable<int> Range(int start, int count);
  public IEnumerable<T> Repeat<T>(T item, int count);
}
class Parallel { public void ForEach<T>(IEnumerable<T> items, Action<T> body); }
`;

const COLLECTIONS = `
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int i] { get; } }
interface ICollection : IEnumerable {}
interface IList : ICollection {}
interface IDictionary : ICollection {}
interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T item); bool Remove(T item); void Clear(); }
interface IList<T> : ICollection<T> { T this[int i] { get; } void Insert(int i, T item); int IndexOf(T item); }
interface ISet<T> : ICollection<T> {}
class Array : IList {
  public int Length; public T[] Empty<T>(); public T Find<T>(T[] items, Predicate<T> test);
  public void ForEach<T>(T[] items, Action<T> action);
}
class __Array<T> : Array, IList<T>, IReadOnlyList<T> { public Span<T> AsSpan(params dynamic[] any); }
class __Collection<T> : __Array<T>, List<T>, HashSet<T>, ReadOnlySpan<T> {}
class List<T> : IList<T>, IReadOnlyList<T>, IList {
  public void AddRange(IEnumerable<T> items); public void ForEach(Action<T> action); public void Sort(Comparison<T> order);
  public T Find(Predicate<T> test); public T FindLast(Predicate<T> test); public List<T> FindAll(Predicate<T> test);
  public int FindIndex(Predicate<T> test); public int RemoveAll(Predicate<T> test); public bool Exists(Predicate<T> test);
  public List<R> ConvertAll<R>(Func<T, R> map); public List<T> GetRange(int start, int count);
  public ReadOnlyCollection<T> AsReadOnly();
}
${each(
  "Collection ReadOnlyCollection ObservableCollection ImmutableArray ImmutableList",
  (name) => `class ${name}<T> : IList<T>, IReadOnlyList<T> {}`,
)}
${each("HashSet SortedSet ImmutableHashSet", (name) => `class ${name}<T> : ISet<T>, IReadOnlyCollection<T> {}`)}
${each(
  "Queue Stack ConcurrentQueue ConcurrentStack ConcurrentBag BlockingCollection",
  (name) => `class ${name}<T> : IReadOnlyCollection<T> {
    ${each("Enqueue Push Add", (method) => `public void ${method}(T item);`)}
    ${each("Dequeue Pop Peek", (method) => `public T ${method}(); public bool Try${method}(out T item);`)}
    public bool TryTake(out T item); }`,
)}
class LinkedListNode<T> { public T Value; public LinkedListNode<T> Next, Previous; }
class LinkedList<T> : ICollection<T> { public LinkedListNode<T> First, Last; }
${each(
  "Span ReadOnlySpan Memory ReadOnlyMemory",
  (name) => `struct ${name}<T> {
    public int Length; public Span<T> Span; public T this[int i] { get; } public IEnumerator<T> GetEnumerator();
    public ${name}<T> Slice(int start, int length = 0); public T[] ToArray(); }`,
)}
struct KeyValuePair<K, V> { public K Key; public V Value; public void Deconstruct(out K key, out V value); }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
  V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; }
  bool ContainsKey(K key); bool TryGetValue(K key, out V value); V GetValueOrDefault(K key, V fallback = default);
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V>, ICollection<KeyValuePair<K, V>> {
  void Add(K key, V value); bool TryAdd(K key, V value); bool Remove(K key); bool Remove(K key, out V value);
}
${each(
  "Dictionary SortedDictionary SortedList ReadOnlyDictionary ImmutableDictionary FrozenDictionary",
  (name) => `class ${name}<K, V> : IDictionary<K, V>, IDictionary {}`,
)}
class ConcurrentDictionary<K, V> : IDictionary<K, V> {
  public V GetOrAdd(K key, Func<K, V> create); public V GetOrAdd(K key, V value); public bool TryRemove(K key, out V value);
  public V AddOrUpdate(K key, V value, Func<K, V, V> update);
}
`;

export const PRELUDE = CORE + TASKS + SEQUENCES + COLLECTIONS;
