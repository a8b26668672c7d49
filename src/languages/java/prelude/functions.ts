/** Functional interfaces, and the streams and futures that take them. */
import { methods } from "./shorthand.ts";

const forEachNumber = (declare: (name: string, type: string) => string): string =>
  ["Int", "Long", "Double"].map((name) => declare(name, name.toLowerCase())).join("\n");

/** Each step also comes in an `Async` form, which may take an executor. */
function stages(type: string): string {
  return ["", "Async"]
    .map((mode) => {
      const rest = mode && ", Executor... on";
      return `
  <U> ${type}<U> thenApply${mode}(Function<T, U> next${rest});
  <U> ${type}<U> thenCompose${mode}(Function<T, CompletionStage<U>> next${rest});
  <U, R> ${type}<R> thenCombine${mode}(CompletionStage<U> other, BiFunction<T, U, R> next${rest});
  <U> ${type}<U> handle${mode}(BiFunction<T, Throwable, U> next${rest});
  ${type}<Void> thenAccept${mode}(Consumer<T> next${rest}); ${type}<Void> thenRun${mode}(Runnable next${rest});
  ${type}<T> whenComplete${mode}(BiConsumer<T, Throwable> next${rest});
  ${type}<T> exceptionally${mode}(Function<Throwable, T> next${rest});`;
    })
    .join("");
}

export const FUNCTIONS = `
package java.util.function;

interface Supplier<T> { T get(); }
interface BooleanSupplier { boolean getAsBoolean(); }
interface Consumer<T> { void accept(T value); default Consumer<T> andThen(Consumer<T> next); }
interface BiConsumer<T, U> { void accept(T a, U b); default BiConsumer<T, U> andThen(BiConsumer<T, U> next); }
interface Function<T, R> {
  R apply(T value); static <U> Function<U, U> identity();
  default <V> Function<T, V> andThen(Function<R, V> next); default <V> Function<V, R> compose(Function<V, T> before);
}
interface BiFunction<T, U, R> { R apply(T a, U b); default <V> BiFunction<T, U, V> andThen(Function<R, V> next); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> {
  boolean test(T value); default Predicate<T> negate(); static <U> Predicate<U> not(Predicate<U> test);
  default Predicate<T> and(Predicate<T> other); default Predicate<T> or(Predicate<T> other);
}
interface BiPredicate<T, U> { boolean test(T a, U b); }
${forEachNumber(
  (name, type) => `
interface ${name}Supplier { ${type} getAs${name}(); }
interface ${name}Consumer { void accept(${type} value); }
interface Obj${name}Consumer<T> { void accept(T a, ${type} b); }
interface ${name}Predicate { boolean test(${type} value); }
interface ${name}Function<R> { R apply(${type} value); }
interface To${name}Function<T> { ${type} applyAs${name}(T value); }
interface To${name}BiFunction<T, U> { ${type} applyAs${name}(T a, U b); }
interface ${name}UnaryOperator { ${type} applyAs${name}(${type} value); }
interface ${name}BinaryOperator { ${type} applyAs${name}(${type} a, ${type} b); }`,
)}

package java.util.stream;

interface Stream<T> extends AutoCloseable {
  static <U> Stream<U> of(U... all); static <U> Stream<U> ofNullable(U one); static <U> Stream<U> empty();
  static <U> Stream<U> concat(Stream<U> a, Stream<U> b); static <U> Stream<U> generate(Supplier<U> next);
  static <U> Stream<U> iterate(U seed, UnaryOperator<U> next);
  static <U> Stream<U> iterate(U seed, Predicate<U> goesOn, UnaryOperator<U> next);
  Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test);
  Stream<T> peek(Consumer<T> action); Stream<T> sorted(); Stream<T> sorted(Comparator<T> order);
  <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change);
  ${forEachNumber(
    (name) => `${name}Stream mapTo${name}(To${name}Function<T> change);
  ${name}Stream flatMapTo${name}(Function<T, ${name}Stream> change);`,
  )}
  void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action);
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> join); T reduce(T seed, BinaryOperator<T> join);
  <U> U reduce(U seed, BiFunction<U, T, U> add, BinaryOperator<U> join);
  <A, R> R collect(Collector<T, A, R> collector); <R> R collect(Supplier<R> make, BiConsumer<R, T> add, BiConsumer<R, R> join);
  List<T> toList(); Object[] toArray(); <A> A[] toArray(IntFunction<A[]> make); long count();
  Iterator<T> iterator(); Spliterator<T> spliterator();
  ${methods({ "Stream<T>": "distinct limit skip parallel sequential unordered onClose" })}
}
${forEachNumber(
  (name, type) => `
interface ${name}Stream extends AutoCloseable {
  <U> Stream<U> mapToObj(${name}Function<U> change); Stream<${name === "Int" ? "Integer" : name}> boxed();
  ${name}Stream map(${name}UnaryOperator change); ${name}Stream filter(${name}Predicate test);
  <R> R collect(Supplier<R> make, Obj${name}Consumer<R> add, BiConsumer<R, R> join);
  void forEach(${name}Consumer action); ${type} sum(); ${type}[] toArray(); long count();
  ${methods({ [`${name}Stream`]: "of range rangeClosed distinct limit skip sorted parallel" })}
}`,
)}
class StreamSupport { <T> Stream<T> stream(Spliterator<T> source, boolean parallel); }
interface Collector<T, A, R> {
  Supplier<A> supplier(); BiConsumer<A, T> accumulator(); BinaryOperator<A> combiner(); Function<A, R> finisher();
  static <U, B> Collector<U, B, B> of(Supplier<B> make, BiConsumer<B, U> add, BinaryOperator<B> join, Characteristics... all);
  static <U, B, S> Collector<U, B, S> of(
    Supplier<B> make, BiConsumer<B, U> add, BinaryOperator<B> join, Function<B, S> finish, Characteristics... all);
  enum Characteristics { CONCURRENT, UNORDERED, IDENTITY_FINISH }
}
class Collectors {
  <T> Collector<T, ?, List<T>> toList(); <T> Collector<T, ?, List<T>> toUnmodifiableList();
  <T> Collector<T, ?, Set<T>> toSet(); <T> Collector<T, ?, Set<T>> toUnmodifiableSet();
  <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> make);
  ${["toMap", "toUnmodifiableMap", "toConcurrentMap"]
    .map(
      (name) => `<T, K, V> Collector<T, ?, Map<K, V>> ${name}(Function<T, K> key, Function<T, V> value);
  <T, K, V> Collector<T, ?, Map<K, V>> ${name}(Function<T, K> key, Function<T, V> value, BinaryOperator<V> join, Object... make);`,
    )
    .join("\n")}
  <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key);
  <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Collector<T, A, D> each);
  <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Supplier<?> make, Collector<T, A, D> each);
  <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> test);
  <T, U, A, R> Collector<T, ?, R> mapping(Function<T, U> change, Collector<U, A, R> each);
  <T, A, R, S> Collector<T, A, S> collectingAndThen(Collector<T, A, R> first, Function<R, S> finish);
  <T> Collector<T, ?, Optional<T>> minBy(Comparator<T> order); <T> Collector<T, ?, Optional<T>> maxBy(Comparator<T> order);
  <T> Collector<T, ?, Long> counting(); Collector<CharSequence, ?, String> joining(CharSequence... marks);
  ${forEachNumber(
    (name, type) => `<T> Collector<T, ?, ${type}> summing${name}(To${name}Function<T> value);
  <T> Collector<T, ?, Double> averaging${name}(To${name}Function<T> value);`,
  )}
}

package java.util.concurrent;

interface Callable<V> { V call(); }
interface Future<V> { V get(); V get(long time, TimeUnit unit); boolean cancel(boolean interrupt); boolean isDone(); boolean isCancelled(); }
interface RunnableFuture<V> extends Runnable, Future<V> {}
interface ScheduledFuture<V> extends Future<V> {}
class FutureTask<V> implements RunnableFuture<V> { FutureTask(Callable<V> task) {} }
interface CompletionStage<T> { ${stages("CompletionStage")} CompletableFuture<T> toCompletableFuture(); }
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  ${stages("CompletableFuture")}
  T join(); T getNow(T otherwise); boolean complete(T value); CompletableFuture<T> orTimeout(long time, TimeUnit unit);
  static <U> CompletableFuture<U> supplyAsync(Supplier<U> task, Executor... on);
  static <U> CompletableFuture<U> completedFuture(U value);
  ${methods({ "CompletableFuture<Void>": "runAsync allOf" })}
}
interface Executor { void execute(Runnable task); }
interface ExecutorService extends Executor {
  <T> Future<T> submit(Callable<T> task); Future<?> submit(Runnable task); <T> Future<T> submit(Runnable task, T result);
  <T> List<Future<T>> invokeAll(Collection<Callable<T>> tasks); void shutdown(); boolean isShutdown();
}
interface ScheduledExecutorService extends ExecutorService {}
class AbstractExecutorService implements ExecutorService {}
class ThreadPoolExecutor extends AbstractExecutorService {}
class ScheduledThreadPoolExecutor extends ThreadPoolExecutor implements ScheduledExecutorService {}
interface ThreadFactory { Thread newThread(Runnable task); }
`;
