/// A place in JSON text.
public struct JSONLocation: Sendable, Hashable, Codable, CustomStringConvertible {
  /// Counted from 1.
  public let line: Int
  /// Counted from 1, in Unicode scalars.
  public let column: Int
  /// The way from the top to the value, such as `results[1].friends[0].id`; empty at the top.
  public let path: String

  package init(_ position: TextPosition, path: [PathStep]) {
    line = position.line
    column = position.column
    self.path = PathStep.describe(path)
  }

  public var description: String {
    "line \(line), column \(column)" + (path.isEmpty ? "" : " (\(path))")
  }
}

/// One step from a container to a value in it.
package enum PathStep: Sendable, Hashable {
  case key(String)
  case index(Int)

  package static func describe(_ path: [PathStep]) -> String {
    var text = ""
    for step in path {
      switch step {
      case .key(let key): text += text.isEmpty ? key : ".\(key)"
      case .index(let index): text += "[\(index)]"
      }
    }
    return text
  }
}

/// A line and a column, both counted from 1.
package struct TextPosition: Sendable, Hashable, BitwiseCopyable {
  package var line = 1
  package var column = 1

  package init() {}

  /// Moves past `text`, which may start and end in the middle of a line.
  package mutating func advance(over text: Bytes) {
    let breaks = Self.count(in: text) { $0 == UInt8(ascii: "\n") }
    var lineStart = 0
    if breaks > 0 {
      lineStart = text.count
      while text.start[lineStart - 1] != UInt8(ascii: "\n") { lineStart -= 1 }
      line += breaks
      column = 1
    }
    column += Self.count(in: text.part(lineStart..<text.count)) { $0 & 0xC0 != 0x80 }
  }

  /// Tallies blocks of a fixed size in one byte, which the compiler turns into vector code.
  @inline(__always)
  private static func count(in text: Bytes, where matches: (UInt8) -> Bool) -> Int {
    let blockSize = 64
    var total = 0
    var offset = 0
    while offset &+ blockSize <= text.count {
      var tally: UInt8 = 0
      for lane in 0..<blockSize { tally &+= matches(text.start[offset &+ lane]) ? 1 : 0 }
      total &+= Int(tally)
      offset &+= blockSize
    }
    for index in offset..<text.count { total &+= matches(text.start[index]) ? 1 : 0 }
    return total
  }
}
