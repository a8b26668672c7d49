/** Ruby's core classes, and the queries of Active Record: the signatures that carry types, and the other names. */

/**
 * Each entry is `names (parameter) {block parameters -> block result} -> result`, where all but the names may be left
 * out. `R` is a type parameter of the method. It becomes Ruby source with YARD tags.
 */
function methods(entries: string, prefix = ""): string {
  return entries
    .split(";")
    .flatMap((entry) => {
      const [, names = "", argument, yields, blockResult, result] =
        /^([^({]*?)(?: \((\w+)\))?(?: \{(.*?)(?: -> (.*?))?\})?(?: -> (.*))?$/s.exec(entry.trim()) ?? [];
      const tags = [
        /\bR\b/.test(entry) && "@generic R",
        argument && `@param [${argument}] given`,
        ...(yields ? yields.split(" | ").map((type) => `@yieldparam [${type}]`) : []),
        blockResult && `@yieldreturn [${blockResult}]`,
        // A result that is left out is some value of the core library.
        `@return [${result ?? "Boolean"}]`,
      ];
      const doc = tags.map((tag) => (tag ? `# ${tag}\n` : "")).join("");
      return names
        .trim()
        .split(/\s+/)
        .map((name) => `${doc}def ${prefix}${name}(given = nil, *rest) end\n`);
    })
    .join("");
}

function core(header: string, tags: readonly string[], entries: string, singletons = ""): string {
  const doc = tags.map((tag) => `# @${tag}\n`).join("");
  return `${doc}${header}\n${methods(entries)}${singletons && methods(singletons, "self.")}end\n`;
}

const OBJECT = `tap {self} -> self; then yield_self {self -> R} -> R; dup clone freeze itself presence extend -> self;
  to_s inspect to_json to_yaml name format sprintf -> String; Array (R) -> R;
  send __send__ public_send try instance_variable_get const_get instance_eval instance_exec class_eval loop catch
    synchronize allocate superclass -> Object;
  == != === =~ nil? is_a? kind_of? instance_of? respond_to? frozen? eql? equal? hash object_id blank? present? puts
    print p pp warn raise fail require require_relative load autoload exit abort sleep rand system exec throw binding
    block_given? caller lambda proc method methods instance_methods instance_method method_defined? define_method
    instance_variable_set instance_variables instance_variable_defined? const_set const_defined? constants ancestors
    include prepend attr_reader attr_writer attr_accessor alias_method private_constant singleton_class enum_for
    to_enum Integer Float String at_exit trap`;

const ENUMERABLE = `each reverse_each each_entry {E} -> self; each_with_index with_index {E | Integer} -> self;
  map collect filter_map {E -> R} -> Array<R>; flat_map collect_concat {E -> Array<R>} -> Array<R>;
  select filter reject find_all sort_by take_while drop_while uniq grep grep_v take drop to_a entries compact {E} -> Array<E>;
  sort {E | E} -> Array<E>; find detect min_by max_by first min max {E} -> E; lazy cycle -> self;
  each_with_object with_object (R) {E | R} -> R; inject reduce (R) {R | E} -> R;
  each_slice each_cons {Array<E>} -> Array<Array<E>>; partition {E} -> Array<Array<E>>;
  group_by {E -> R} -> Hash{R => Array<E>}; index_by {E -> R} -> Hash{R => E}; to_h tally {E} -> Hash; to_set -> Set<E>;
  zip chunk chunk_while slice_when -> Array; any? all? none? one? count sum find_index {E}; include? member?`;

const ARRAY = `[] at fetch last pop shift sample delete delete_at -> E; dig -> Object; join pack -> String;
  << push append unshift insert concat + - & | * reverse reverse! rotate shuffle compact! flatten flatten! clear replace
    slice slice! values_at fill -> self;
  select! reject! filter! keep_if delete_if sort! sort_by! uniq! map! collect! {E} -> self;
  index rindex bsearch {E}; []= size length empty? each_index product transpose combination`;

const HASH = `[] fetch delete store -> V; dig -> Object; key -> K; keys -> Array<K>; values values_at fetch_values -> Array<V>;
  each each_pair select filter reject select! reject! delete_if keep_if {Array(K, V)} -> self;
  each_key transform_keys transform_keys! {K} -> self; each_value {V} -> self;
  transform_values transform_values! {V -> R} -> Hash{K => R};
  merge merge! update slice except compact clear to_hash symbolize_keys stringify_keys deep_merge -> self;
  []= key? has_key? value? has_value? size length empty? invert default default=`;

const STRING = `+ * % << [] strip lstrip rstrip strip! chomp chomp! chop downcase upcase capitalize swapcase sub sub! gsub gsub! tr
    squeeze center ljust rjust encode encode! force_encoding scrub delete_prefix delete_suffix succ next dump to_str
    underscore camelize pluralize singularize humanize parameterize squish -> String;
  split lines chars scan rpartition -> Array<String>; each_line each_char {String} -> self; to_sym intern -> Symbol;
  constantize safe_constantize -> Object;
  start_with? end_with? match match? to_i to_f bytes bytesize byteslice encoding valid_encoding? ascii_only? casecmp
    casecmp? unpack unpack1 ord hex`;

const RELATION = `where not or order reorder limit offset includes joins left_joins preload eager_load distinct group having
    unscoped all none reload -> self;
  find find_by find_by! first first! last take new build create create! find_or_create_by find_or_create_by!
    find_or_initialize_by first_or_create {E} -> E; find_each {E} -> self;
  pluck ids exists? update_all delete_all destroy_all`;

const MODEL_QUERIES = `where order limit includes joins left_joins preload eager_load distinct group select unscoped all none
    -> ActiveRecord::Relation<instance>;
  find find_by find_by! first first! last take create create! find_or_create_by find_or_create_by! find_or_initialize_by
    find_each {instance} -> instance`;

export const PRELUDE = [
  core("class Object", [], OBJECT),
  core("module Enumerable", ["generic E"], ENUMERABLE),
  core("class Array", ["generic E", "include [Enumerable<E>]"], ARRAY),
  core("class Hash", ["generic K", "generic V", "include [Enumerable<Array(K, V)>]"], HASH),
  core("class Set", ["generic E", "include [Enumerable<E>]"], "add add? << -> self; subset? superset? intersect?"),
  core("class Range", ["include [Enumerable<Integer>]"], "cover? step begin end"),
  core("class String", [], STRING),
  core("class Symbol", [], "to_proc"),
  core(
    "class Integer",
    [],
    "times upto downto {Integer}; zero? positive? negative? even? odd? abs round floor ceil chr",
  ),
  core("class Regexp", [], "source captures named_captures pre_match post_match"),
  core("class Proc", ["generic T"], "call [] yield -> T; arity parameters curry source_location"),
  core("class Exception", [], "message full_message -> String; backtrace cause"),
  core("class Struct", [], "members"),
  core("class Data", [], "with -> self"),
  core(
    "class IO",
    [],
    `read write close closed? open flush gets readlines rewind truncate seek eof? tty? sync= path exist? file? directory? basename dirname
      extname expand_path relative_path_from cleanpath realpath absolute? parent children mtime unlink mkpath`,
  ),
  core("class Logger", [], "debug info error fatal level level= formatter formatter= debug? info?"),
  core("class Thread", [], "kill alive? wakeup value status"),
  core("class Time", [], "now strftime iso8601 xmlschema utc localtime year month day hour sec to_time to_date"),
  "module ActiveRecord\n",
  core("class Relation", ["generic E", "include [Enumerable<E>]"], RELATION),
  core("class Base", [], "reload -> self; save save! update update! destroy destroy! valid? errors id", MODEL_QUERIES),
  "end\n",
].join("");
