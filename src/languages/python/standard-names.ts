/** Which names of the standard library the prelude describes, and under which of its own names. */

const CONTAINERS = `Iterable Iterator Generator Sequence Awaitable Coroutine Collection=Iterable Reversible=Iterable
  AsyncIterable=Iterable AsyncIterator=Iterator AsyncGenerator=Generator MutableSequence=list Set=set MutableSet=set
  Mapping=dict MutableMapping=dict KeysView=set ValuesView=Iterable`;
const TYPING = `${CONTAINERS} List=list Dict=dict Tuple=tuple FrozenSet=set AbstractSet=set Deque=deque Counter Text=str
  DefaultDict=defaultdict OrderedDict=dict ChainMap=dict ContextManager AsyncContextManager=ContextManager`;

/** By module: `name`, or `name=preludeName`. */
const DESCRIBED: Readonly<Record<string, string>> = {
  builtins: "frozenset=set bytes=str max=min aiter=iter anext=next staticmethod=copy classmethod=copy open=_outside",
  typing: TYPING,
  "collections.abc": CONTAINERS,
  collections: "deque defaultdict Counter OrderedDict=dict ChainMap=dict UserDict=dict UserList=list",
  itertools: `chain chain.from_iterable=from_iterable islice groupby cycle=iter zip_longest=zip product=zip
    takewhile=filter dropwhile=filter filterfalse=filter`,
  functools: "reduce partial=copy partialmethod=copy update_wrapper=copy",
  contextlib: `closing aclosing=closing nullcontext=closing ExitStack AsyncExitStack=ExitStack
    AbstractContextManager=ContextManager AbstractAsyncContextManager=ContextManager`,
  asyncio:
    "Future Task=Future Queue create_task ensure_future=create_task wait_for=create_task shield=create_task gather run",
  "concurrent.futures": "Future",
  queue: "Queue SimpleQueue=Queue LifoQueue=Queue PriorityQueue=Queue",
  weakref: "ref ReferenceType=ref proxy=copy WeakSet=set WeakKeyDictionary=dict WeakValueDictionary=dict",
  contextvars: "ContextVar",
  copy: "copy deepcopy=copy replace=copy",
  dataclasses: "field replace=copy",
  logging: "getLogger=_outside",
  re: "compile=_outside match=_outside fullmatch=_outside search=_outside",
  heapq: "heappop=choice",
  random: "choice sample=islice",
  types: "MappingProxyType=dict",
};

/** From a full name, such as `typing.List`, to the prelude's. */
export const PRELUDE_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries(DESCRIBED).flatMap(([module, names]) =>
    names.split(/\s+/).map((entry): [string, string] => {
      const [name, preludeName] = entry.split("=") as [string, string?];
      return [`${module}.${name}`, preludeName ?? name];
    }),
  ),
);

/** Projects pass the special forms of `typing` on through modules with names like these. */
const TYPING_MODULE = /^(?:collections\.abc|dataclasses|abc|builtins)$|(?:^|\.)_?(?:typing|typing_extensions|compat)$/;

/** The last part of a full name, if its module is one that holds special forms such as `Optional`; else `""`. */
export function specialForm(fullName: string | undefined): string {
  if (fullName === undefined) return "";
  const dot = fullName.lastIndexOf(".");
  return TYPING_MODULE.test(fullName.slice(0, dot)) ? fullName.slice(dot + 1) : "";
}
