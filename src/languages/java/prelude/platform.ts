/** Input and output, text, time and big numbers: the types by which overloads most often differ. */
import { methods, subclasses } from "./shorthand.ts";

const PRINTING = methods({ void: "print println printf" });

export const PLATFORM = `
package java.io;

interface Serializable {}
interface Closeable extends AutoCloseable {}
interface Flushable { void flush(); }
class File implements Comparable<File>, Serializable {
  String separator; char separatorChar;
  ${methods({
    String: "getName getPath getAbsolutePath getCanonicalPath getParent",
    File: "getParentFile getAbsoluteFile getCanonicalFile createTempFile",
    "File[]": "listFiles",
    boolean: "exists isFile isDirectory delete mkdirs",
    long: "length lastModified",
    Path: "toPath",
    URI: "toURI",
  })}
}
class InputStream implements Closeable {
  int read(); int read(byte[] into); int read(byte[] into, int at, int count); byte[] readAllBytes();
  int available(); long skip(long count); void mark(int limit); void reset();
}
class OutputStream implements Closeable, Flushable { void write(int b); void write(byte[] all); void write(byte[] all, int at, int count); }
class Reader implements Readable, Closeable { int read(); int read(char[] into); int read(char[] into, int at, int count); }
class Writer implements Appendable, Closeable, Flushable {
  void write(int c); void write(char[] all); void write(String text);
  void write(char[] all, int at, int count); void write(String text, int at, int count);
}
class BufferedReader extends Reader { String readLine(); Stream<String> lines(); }
class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); int size(); }
class ObjectInputStream extends InputStream { Object readObject(); int readInt(); }
class PrintStream extends FilterOutputStream implements Appendable { ${PRINTING} }
class PrintWriter extends Writer { ${PRINTING} }
${subclasses({
  InputStream: "ByteArrayInputStream FileInputStream FilterInputStream",
  FilterInputStream: "BufferedInputStream DataInputStream",
  OutputStream: "FileOutputStream FilterOutputStream ObjectOutputStream",
  FilterOutputStream: "BufferedOutputStream DataOutputStream",
  Reader: "InputStreamReader StringReader CharArrayReader",
  InputStreamReader: "FileReader",
  Writer: "BufferedWriter OutputStreamWriter StringWriter",
  OutputStreamWriter: "FileWriter",
  Exception: "IOException",
  IOException: "EOFException FileNotFoundException InterruptedIOException UnsupportedEncodingException",
  RuntimeException: "UncheckedIOException",
})}

package java.nio;
class ByteBuffer {
  ${methods({
    ByteBuffer: "allocate wrap slice duplicate put putInt putLong putChar putShort order",
    "byte[]": "array",
    int: "remaining capacity getInt",
    long: "getLong",
  })}
}
class CharBuffer implements CharSequence, Appendable, Readable { ${methods({ CharBuffer: "allocate wrap" })} }

package javax.net.ssl;
class SSLSocket extends Socket {}

package java.nio.charset;
class Charset { ${methods({ Charset: "forName defaultCharset", String: "name displayName" })} }
class StandardCharsets { Charset UTF_8, UTF_16, UTF_16BE, UTF_16LE, US_ASCII, ISO_8859_1; }

package java.nio.file;
interface Path extends Comparable<Path>, Iterable<Path> {
  ${methods({ Path: "of resolve resolveSibling relativize normalize getParent getFileName toAbsolutePath", File: "toFile", URI: "toUri" })}
}
class Paths { ${methods({ Path: "get" })} }
class Files {
  ${methods({
    InputStream: "newInputStream",
    OutputStream: "newOutputStream",
    BufferedReader: "newBufferedReader",
    BufferedWriter: "newBufferedWriter",
    "byte[]": "readAllBytes",
    String: "readString",
    "List<String>": "readAllLines",
    "Stream<String>": "lines",
    "Stream<Path>": "list walk",
    Path: "createTempFile createTempDirectory createDirectories",
  })}
}

package java.net;
class Socket implements Closeable { ${methods({ InputStream: "getInputStream", OutputStream: "getOutputStream" })} }
class ServerSocket implements Closeable { Socket accept(); }
class URL { ${methods({ String: "toExternalForm getProtocol getHost getPath getQuery getFile", int: "getPort", URI: "toURI", InputStream: "openStream" })} }
class URI { ${methods({ URI: "create resolve normalize", String: "getScheme getHost getPath getQuery", int: "getPort", URL: "toURL" })} }

package java.util.regex;
class Pattern { ${methods({ Pattern: "compile", Matcher: "matcher", String: "pattern quote", "String[]": "split" })} }
class Matcher { ${methods({ boolean: "find matches lookingAt", String: "group replaceAll replaceFirst", int: "start end groupCount" })} }

package java.math;
class BigInteger extends Number implements Comparable<BigInteger> {
  BigInteger ZERO, ONE, TEN;
  ${methods({ BigInteger: "valueOf add subtract multiply divide mod pow negate abs shiftLeft shiftRight", int: "signum bitLength" })}
}
class BigDecimal extends Number implements Comparable<BigDecimal> {
  BigDecimal ZERO, ONE, TEN;
  ${methods({ BigDecimal: "valueOf add subtract multiply divide pow negate abs setScale", int: "signum scale" })}
}

package java.time;
class Duration implements Comparable<Duration> {
  Duration ZERO;
  ${methods({ Duration: "ofNanos ofMillis ofSeconds ofMinutes ofHours ofDays between plus minus", long: "toNanos toMillis getSeconds" })}
}
class Instant implements Comparable<Instant> { ${methods({ Instant: "now ofEpochMilli ofEpochSecond plus minus", long: "toEpochMilli" })} }
`;
