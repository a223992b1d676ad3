import StreamingJSON

/// Text on its way out, gathered into large writes.
package final class TextOutput {
  package typealias Sink = (UnsafeRawBufferPointer) throws -> Void

  private var buffer = FlatArray<UInt8>()
  private let sink: Sink

  package init(_ sink: @escaping Sink) { self.sink = sink }

  package func write(_ text: String) throws {
    text.withBytes { buffer.append($0) }
    if buffer.count >= 64 << 10 { try flush() }
  }

  package func line(_ text: String = "") throws {
    try write(text)
    buffer.append(UInt8(ascii: "\n"))
  }

  package func flush() throws {
    defer { buffer.truncate(to: 0) }
    if !buffer.isEmpty { try sink(UnsafeRawBufferPointer(buffer.elements)) }
  }
}
