/** Finds the file of an `#include` without knowing the build's search path. */
import type { ModuleTarget, ProjectView } from "../../model/language.ts";
import { fileNameOf, folderOf, isPrelude, isWithin, resolvePath, sharedDepth } from "../../model/paths.ts";

const SYSTEM_FOLDER = /^(?:sys|arpa|net|netinet|linux|asm|bits|mach|machine)\//;
const SYSTEM_HEADERS = new Set(
  `aio alloca assert byteswap complex conio cpuid crypt ctype direct dirent dlfcn elf endian err errno error execinfo
  fcntl features fenv float fnmatch getopt glob grp iconv ifaddrs immintrin intrin inttypes io iso646 langinfo libgen
  libintl limits link locale malloc math memory mqueue netdb paths poll process pthread pwd regex resolv sched search
  semaphore setjmp signal spawn stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string strings
  syscall syslog termios tgmath threads time uchar ucontext unistd utime wchar wctype windows winsock2 ws2tcpip`
    .split(/\s+/)
    .map((name) => `${name}.h`),
);

/** The specifier keeps its opening `"` or `<`. */
export function resolveInclude(specifier: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  const isQuoted = specifier.startsWith('"');
  const written = specifier.slice(1).replaceAll("\\", "/");
  if (written.startsWith("/")) return undefined;
  const beside = isQuoted ? resolvePath(folderOf(fromPath), written) : undefined;
  if (beside !== undefined && project.hasFile(beside)) return { files: [beside] };

  const suffix = written.replace(/^(?:\.\.?\/)+/, "");
  const isSystem = SYSTEM_HEADERS.has(suffix) || SYSTEM_FOLDER.test(suffix);
  let best: string | undefined;
  let bestRank = Number.NEGATIVE_INFINITY;
  for (const path of project.filesNamed(fileNameOf(suffix))) {
    if (path === fromPath || isPrelude(path) || !`/${path}`.endsWith(`/${suffix}`)) continue;
    const searchFolder = path.slice(0, Math.max(0, path.length - suffix.length - 1));
    const isAround = isQuoted && isWithin(fromPath, searchFolder);
    if (isSystem && !isAround && !isIncludeFolderFor(searchFolder, fromPath)) continue;
    const rank = sharedDepth(path, fromPath) * 1000 - path.split("/").length;
    if (rank > bestRank) [best, bestRank] = [path, rank];
  }
  return best === undefined ? undefined : { files: [best] };
}

/** A kernel or a C library supplies the system's headers itself, from the `include` folder of its own tree. */
function isIncludeFolderFor(folder: string, fromPath: string): boolean {
  return fileNameOf(folder) === "include" && isWithin(fromPath, folderOf(folder));
}
