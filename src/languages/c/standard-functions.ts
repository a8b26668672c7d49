/** Functions of C and POSIX that projects often supply again, for the platforms that lack them. */
export const STANDARD_FUNCTIONS: ReadonlySet<string> = new Set(
  `abort accept access asprintf assert bind calloc chdir chmod clock_gettime close closedir connect dlclose dlerror dlopen
  dlsym dup dup2 exit fclose fcntl fdopen fflush fileno fopen fork fprintf fread free fseek fseeko fstat fsync ftell
  ftello ftruncate fwrite getcwd getenv getline getopt getopt_long getpid gettimeofday gmtime_r inet_ntop inet_pton ioctl
  isatty isinf isnan kill listen localtime_r lseek lstat malloc memchr memcmp memcpy memmove memset mkdir mkstemp mmap
  munmap nanosleep open opendir pclose pipe poll popen pread printf pthread_create pthread_join pthread_mutex_destroy
  pthread_mutex_init pthread_mutex_lock pthread_mutex_unlock pwrite read readdir readlink realloc realpath recv remove
  rename rmdir select send setenv setsockopt sigaction signal sleep snprintf socket sprintf stat strcasecmp strchr strcmp
  strcpy strdup strerror strerror_r strlen strncasecmp strncmp strncpy strndup strnlen strtod strtok_r strtol strtoll
  strtoul strtoull time unlink unsetenv usleep vasprintf vsnprintf write`.split(/\s+/),
);
