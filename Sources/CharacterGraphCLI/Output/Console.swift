import CharacterGraph
import CharacterGraphSupport

/// The command's surroundings. Tests make their own.
struct Console {
  var input: FileDescriptor
  var output: ResultStream
  var errors: ErrorStream
  /// Nil if standard output is not a terminal.
  var outputWidth: Int?
  var environment: @Sendable (String) -> String?
  /// Has Ctrl-C call a function, in place of ending the process at once.
  var onInterrupt: (@escaping @Sendable () -> Void) -> Void
  /// Called once the work on a store has succeeded.
  var onWorkDone: () -> Void = {}
  /// Waits until whoever reads the output has taken it all. The store must be closed by then.
  var drainOutput: () throws -> Void = {}

  static var standard: Console {
    let errors = ErrorStream(width: HostProcess.terminalWidth(of: .standardError)) { text in
      try? Array(SystemText.readable(text).utf8).withUnsafeBytes(
        FileDescriptor.standardError.writeBytes)
    }
    let outlet = Outlet(.standardOutput)
    return Console(
      input: .standardInput,
      output: ResultStream { bytes in try OutputError.catching { try outlet.write(bytes) } },
      errors: errors,
      outputWidth: HostProcess.terminalWidth(of: .standardOutput),
      environment: HostProcess.environment, onInterrupt: HostProcess.onInterrupt,
      onWorkDone: OutOfMemory.noteWorkIsDone,
      drainOutput: { try OutputError.catching { try outlet.drain() } })
  }

  func finishOutput() throws {
    try output.flush()
    try drainOutput()
  }

  var isTerminal: Bool { outputWidth != nil }
  var style: Style { Style(isOn: isTerminal && allowsColour) }
  var errorStyle: Style { Style(isOn: errors.width != nil && allowsColour) }

  /// Says something that is not a result.
  func note(_ text: String) { errors.note(text) }

  /// So that a terminal shows them below the result.
  func note(afterOutput notes: [String]) throws {
    try output.flush()
    notes.forEach(note)
  }

  /// Prints one JSON object, on one line.
  func printObject(_ members: (JSONWriter) throws -> Void) throws {
    let json = output.jsonWriter()
    try json.object { try members(json) }
    json.endLine()
  }

  private var allowsColour: Bool {
    environment("NO_COLOR")?.isEmpty != false && environment("TERM") != "dumb"
  }
}

/// Standard output. Nothing reaches it unescaped.
struct ResultStream {
  private let text: TextOutput

  init(_ sink: @escaping TextOutput.Sink) { text = TextOutput(sink) }

  func line(_ line: Printable = "") throws { try text.line(line.text) }

  /// Text of several lines, such as a page of help.
  func lines(_ page: String) throws {
    for line in page.split(separator: "\n", omittingEmptySubsequences: false) {
      try self.line(String(line).printable)
    }
  }

  /// It escapes in JSON's own way.
  func jsonWriter() -> JSONWriter { JSONWriter(text) }

  /// An export escapes in its format's own way.
  func write(_ graph: borrowing GraphSnapshot, as format: ExportFormat) throws {
    try graph.export(format, text.write(bytes:))
  }

  func flush() throws { try text.flush() }
}

/// Standard output could not be written.
struct OutputError: Error {
  let cause: SystemError

  static func catching(_ body: () throws -> Void) throws {
    do {
      try body()
    } catch let error as SystemError {
      throw OutputError(cause: error)
    }
  }
}

/// Standard error, which any thread may write to.
struct ErrorStream: Sendable {
  /// Nil if it is not a terminal.
  let width: Int?
  private let sink: @Sendable (String) -> Void

  init(width: Int?, _ sink: @escaping @Sendable (String) -> Void) {
    self.width = width
    self.sink = sink
  }

  func write(_ text: Printable) { sink(text.text) }
  func note(_ text: String) { write("\(text)\n") }
}

/// Colour and weight, where a terminal wants them.
struct Style {
  enum Effect: String {
    case bold = "1"
    case dim = "2"
    case red = "1;31"
    case green = "32"
    case yellow = "33"
    case cyan = "36"
  }

  let isOn: Bool

  func apply(_ effect: Effect?, to text: Printable) -> Printable {
    guard isOn, let effect else { return text }
    return "\u{1B}[\(effect.rawValue)m\(text)\u{1B}[0m"
  }
}
