/**
 * The parts of the C++ standard library through which project types flow.
 *
 * Names that start with `__` are made up: the built-in types, arrays, one iterator for all containers, and `__0`,
 * `__1`, … for the parts of a structured binding.
 */
import { PRIMITIVES } from "./primitives.ts";

const each = (names: string, declare: (name: string) => string): string => names.split(/\s+/).map(declare).join("\n");

const OTHER_METHODS = `append assign bad bucket_count c_str capacity clear close compare compare_exchange_strong
  compare_exchange_weak contains copy count data detach empty ends_with eof expired fail fetch_add fetch_sub fill
  find_first_not_of find_first_of find_last_not_of find_last_of flush getline good has_value ignore is_open join
  joinable length max_size merge native notify_all notify_one open peek pop pop_back pop_front push push_back push_front
  put rdbuf read remove remove_if remove_prefix remove_suffix replace reserve reset resize reverse rfind seekg seekp
  set_value shrink_to_fit size sort splice starts_with store str substr swap tellg tellp test try_lock unlock use_count
  valid wait wait_for wait_until what write`;

export const PRELUDE = `
${each(PRIMITIVES.join(" "), (name) => `struct ${name} {};`)}
struct __Others { ${each(OTHER_METHODS, (name) => `void ${name}();`)} };

template <class T> struct __Pointer { T operator->(); T operator*(); T operator[](int); };
template <class T> struct __Iterator : __Pointer<T> { __Iterator<T> base(); };
template <class T> struct __Range {
  using value_type = T;
  ${each("reference const_reference", (name) => `using ${name} = T;`)}
  ${each("iterator const_iterator reverse_iterator const_reverse_iterator", (name) => `using ${name} = __Iterator<T>;`)}
  ${each("begin end cbegin cend rbegin rend crbegin crend", (name) => `__Iterator<T> ${name}();`)}
  ${each("erase find lower_bound upper_bound", (name) => `__Iterator<T> ${name}(...);`)}
  unsigned long size();
};
template <class T> struct __Array : __Range<T>, __Pointer<T> {};

namespace std {

template <class A, class B> struct pair { A first, __0; B second, __1; };
template <class A, class B, class C, class D> struct tuple { A __0; B __1; C __2; D __3; };
template <class A, class B> pair<A, B> make_pair(A a, B b);
template <class A, class B, class C, class D> tuple<A, B, C, D> make_tuple(A a, B b, C c, D d);

template <class T> struct __Sequence : __Range<T> {
  ${each("operator[] at front back top data emplace_back emplace_front", (name) => `T ${name}(...);`)}
  ${each("insert emplace", (name) => `__Iterator<T> ${name}(...);`)}
};
${each(
  "vector deque list forward_list array span initializer_list stack queue priority_queue valarray",
  (name) => `template <class T> struct ${name} : __Sequence<T> {};`,
)}

template <class T> struct __Keyed : __Range<T> {
  ${each("insert emplace try_emplace insert_or_assign", (name) => `pair<__Iterator<T>, bool> ${name}(...);`)}
  pair<__Iterator<T>, __Iterator<T>> equal_range(...);
};
${each("set multiset unordered_set unordered_multiset", (name) => `template <class T> struct ${name} : __Keyed<T> {};`)}
${each(
  "map multimap unordered_map unordered_multimap",
  (name) => `template <class K, class V> struct ${name} : __Keyed<pair<K, V>> {
    using key_type = K; using mapped_type = V; V operator[](K); V at(K);
  };`,
)}

struct string { const char* c_str(); const char* data(); string substr(...); unsigned long size(); char operator[](int); };
struct string_view { const char* data(); string_view substr(...); unsigned long size(); char operator[](int); };
string to_string(...);

template <class T> struct unique_ptr : __Pointer<T> { T get(); T release(); };
template <class T> struct shared_ptr : __Pointer<T> { T get(); };
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this(); weak_ptr<T> weak_from_this(); };
template <class T> unique_ptr<T> make_unique(...);
${each(
  "make_shared static_pointer_cast dynamic_pointer_cast const_pointer_cast",
  (name) => `template <class T> shared_ptr<T> ${name}(...);`,
)}

template <class T> struct optional : __Pointer<T> { T value(); T value_or(...); T emplace(...); };
template <class T, class E> struct expected : optional<T> { E error(); };
template <class T> optional<T> make_optional(T value);
template <class T> struct atomic { T load(...); T exchange(...); };
${each("reference_wrapper future shared_future", (name) => `template <class T> struct ${name} { T get(); };`)}
template <class F> struct function : F {};

${each(
  "move forward as_const addressof launder declval ref cref exchange min max next prev get get_if any_cast",
  (name) => `template <class T> T ${name}(T value, ...);`,
)}
${each("begin end cbegin cend rbegin rend", (name) => `template <class T> __Iterator<T> ${name}(__Range<T> range);`)}
${each(
  `for_each find find_if find_if_not remove_if count_if any_of all_of none_of sort stable_sort min_element max_element
  partition stable_partition unique adjacent_find`,
  (name) =>
    `template <class T> __Iterator<T> ${name}(const __Iterator<T> from, __Iterator<T> to, void (*visit)(T, T));`,
)}
${each(
  "lower_bound upper_bound transform copy_if",
  (name) =>
    `template <class T, class U> __Iterator<T> ${name}(const __Iterator<T>, __Iterator<T>, U, void (*visit)(T));`,
)}
template <class T> void erase_if(const __Range<T> range, void (*visit)(T));

}

// A header's directive is not seen from the files that include it, so the standard names are the last resort everywhere.
using namespace std;
`;
