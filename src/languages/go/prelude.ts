/**
 * Go's built-in containers, and the parts of the standard library through which project types flow.
 *
 * `__index` is the result of `x[i]`; `__key` and `__value` are the two variables of a `range`. A name such as
 * `slices_Clone` stands in for `slices.Clone` where the standard library is not part of the project.
 */
export const PRELUDE = `package builtin

type error interface{ Error() string }

type __Slice[E any] struct{ __key int; __index, __value E }
type __Map[K, V any] struct{ __key K; __index, __value V }
type __Chan[E any] struct{ __key E }

type iter_Seq[V any] func(yield func(V) bool)
type iter_Seq2[K, V any] func(yield func(K, V) bool)
func iter_Pull[V any](seq iter_Seq[V]) (func() (V, bool), func())
func iter_Pull2[K, V any](seq iter_Seq2[K, V]) (func() (K, V, bool), func())

func slices_All[E any](s []E) iter_Seq2[int, E]
func slices_AppendSeq[S any](s S, seq any) S
func slices_Backward[E any](s []E) iter_Seq2[int, E]
func slices_Chunk[S any](s S, n int) iter_Seq[S]
func slices_Clip[S any](s S) S
func slices_Clone[S any](s S) S
func slices_Collect[E any](seq iter_Seq[E]) []E
func slices_Compact[S any](s S) S
func slices_CompactFunc[S any](s S, equal any) S
func slices_Concat[S any](parts ...S) S
func slices_Delete[S any](s S, from, to int) S
func slices_DeleteFunc[S any](s S, test any) S
func slices_Grow[S any](s S, n int) S
func slices_Insert[S any](s S, at int, items ...any) S
func slices_Max[E any](s []E) E
func slices_MaxFunc[E any](s []E, compare any) E
func slices_Min[E any](s []E) E
func slices_MinFunc[E any](s []E, compare any) E
func slices_Repeat[S any](s S, count int) S
func slices_Replace[S any](s S, from, to int, items ...any) S
func slices_Sorted[E any](seq iter_Seq[E]) []E
func slices_SortedFunc[E any](seq iter_Seq[E], compare any) []E
func slices_SortedStableFunc[E any](seq iter_Seq[E], compare any) []E
func slices_Values[E any](s []E) iter_Seq[E]

func maps_All[K, V any](m map[K]V) iter_Seq2[K, V]
func maps_Clone[M any](m M) M
func maps_Collect[K, V any](seq iter_Seq2[K, V]) map[K]V
func maps_Keys[K, V any](m map[K]V) iter_Seq[K]
func maps_Values[K, V any](m map[K]V) iter_Seq[V]

func cmp_Or[T any](values ...T) T
func errors_AsType[E any](err error) (E, bool)
func reflect_TypeAssert[T any](value any) (T, bool)
func sync_OnceValue[T any](f func() T) func() T
func sync_OnceValues[A, B any](f func() (A, B)) func() (A, B)
func unsafe_Slice[E any](first *E, length int) []E
func unsafe_SliceData[E any](s []E) *E

type atomic_Pointer[T any] struct{ Load func() *T; Swap func(*T) *T }
type unique_Handle[T any] struct{ Value func() T }
func unique_Make[T any](value T) unique_Handle[T]
type weak_Pointer[T any] struct{ Value func() *T }
func weak_Make[T any](pointer *T) weak_Pointer[T]

// Interfaces that project interfaces often embed: their methods decide which types satisfy those.
type context_Context interface{ Deadline() (Time, bool); Done() <-chan struct{}; Err() error; Value(any) any }
type encoding_BinaryMarshaler interface{ MarshalBinary() ([]byte, error) }
type encoding_BinaryUnmarshaler interface{ UnmarshalBinary([]byte) error }
type encoding_TextMarshaler interface{ MarshalText() ([]byte, error) }
type encoding_TextUnmarshaler interface{ UnmarshalText([]byte) error }
type json_Marshaler interface{ MarshalJSON() ([]byte, error) }
type json_Unmarshaler interface{ UnmarshalJSON([]byte) error }
type fmt_Stringer interface{ String() string }
type http_Handler interface{ ServeHTTP(ResponseWriter, *Request) }
type io_ByteReader interface{ ReadByte() (byte, error) }
type io_ByteWriter interface{ WriteByte(byte) error }
type io_Closer interface{ Close() error }
type io_Reader interface{ Read([]byte) (int, error) }
type io_ReaderAt interface{ ReadAt([]byte, int64) (int, error) }
type io_ReaderFrom interface{ ReadFrom(Reader) (int64, error) }
type io_RuneReader interface{ ReadRune() (rune, int, error) }
type io_Seeker interface{ Seek(int64, int) (int64, error) }
type io_Writer interface{ Write([]byte) (int, error) }
type io_WriterAt interface{ WriteAt([]byte, int64) (int, error) }
type io_WriterTo interface{ WriteTo(Writer) (int64, error) }
type io_StringWriter interface{ WriteString(string) (int, error) }
type io_ReadCloser interface{ io_Reader; io_Closer }
type io_ReadSeeker interface{ io_Reader; io_Seeker }
type io_ReadSeekCloser interface{ io_Reader; io_Seeker; io_Closer }
type io_ReadWriter interface{ io_Reader; io_Writer }
type io_WriteCloser interface{ io_Writer; io_Closer }
type io_ReadWriteCloser interface{ io_Reader; io_Writer; io_Closer }
type sort_Interface interface{ Len() int; Less(int, int) bool; Swap(int, int) }
type heap_Interface interface{ sort_Interface; Push(any); Pop() any }
type sync_Locker interface{ Lock(); Unlock() }
`;
