import CharacterGraphSupport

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

  /// The place in words.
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
    var (breaks, scalars) = Self.count(in: text)
    if breaks > 0 {
      var start = text.count
      while text.start[start &- 1] != UInt8(ascii: "\n") { start &-= 1 }
      scalars = Self.count(in: text.part(start..<text.count)).scalars
      line += breaks
      column = 1
    }
    column += scalars
  }

  /// Every byte of a stream passes through here, so the loop is shaped for the compiler to
  /// vectorize: a block's tallies fit in a byte, and its length is not a constant, which would be
  /// unrolled instead.
  private static func count(in text: Bytes) -> (breaks: Int, scalars: Int) {
    var (breaks, scalars, offset) = (0, 0, 0)
    while offset < text.count {
      let block = text.start + offset
      let length = min(224, text.count &- offset)
      var (blockBreaks, blockScalars, index): (UInt8, UInt8, Int) = (0, 0, 0)
      while index < length {
        let byte = block[index]
        blockBreaks &+= byte == UInt8(ascii: "\n") ? 1 : 0
        // As signed bytes, those that continue a scalar are the lowest.
        blockScalars &+= Int8(bitPattern: byte) >= Int8(bitPattern: 0xC0) ? 1 : 0
        index &+= 1
      }
      breaks &+= Int(blockBreaks)
      scalars &+= Int(blockScalars)
      offset &+= length
    }
    return (breaks, scalars)
  }
}
