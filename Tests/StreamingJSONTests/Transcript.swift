import Foundation
import StreamingJSON
import TestSupport

/// Reads a `Shape` through a seeded choice of calls, and writes down all that each one gave.
///
/// Two decoders that behave alike leave the same transcript.
struct Transcript: Decodable {
  @TaskLocal static var plan: (shape: Shape, seed: Int)?

  private(set) var lines: [String] = []
  private var random: SeededRandom

  init(from decoder: any Decoder) throws {
    random = SeededRandom(seed: Self.plan?.seed ?? 0)
    if let shape = Self.plan?.shape { read(shape, from: decoder) }
  }

  private mutating func read(_ shape: Shape, from decoder: any Decoder) {
    lines.append("at \(describe(decoder.codingPath))")
    attempt {
      switch shape {
      case .leaf(let leaf): $0.note(try decoder.singleValueContainer().decode(leaf.type))
      case .object(let fields):
        $0.read(fields, from: try decoder.container(keyedBy: AnyCodingKey.self))
      case .array(let element): $0.read(element, from: try decoder.unkeyedContainer())
      }
    }
  }

  private mutating func read(
    _ fields: [(key: String, shape: Shape)], from object: KeyedDecodingContainer<AnyCodingKey>
  ) {
    let names = object.allKeys.map(\.stringValue).sorted()
    lines.append("object at \(describe(object.codingPath)) has \(names)")
    for (name, shape) in fields {
      // The key may have been converted, so also ask for one that is known to be there.
      let key = AnyCodingKey(names.isEmpty || random.chance(0.8) ? name : random.pick(names))
      note(object.contains(key))
      attempt { $0.note(try object.decodeNil(forKey: key)) }
      let choice = random.number(0...4)
      attempt {
        switch (shape, choice) {
        case (_, 0): $0.read(shape, from: try object.superDecoder(forKey: key))
        case (.leaf(let leaf), 1): $0.note(try object.decodeIfPresent(leaf.type, forKey: key))
        case (.leaf(let leaf), _): $0.note(try object.decode(leaf.type, forKey: key))
        case (_, 1): $0.read(shape, from: try object.superDecoder())
        case (.object(let inner), _):
          $0.read(inner, from: try object.nestedContainer(keyedBy: AnyCodingKey.self, forKey: key))
        case (.array(let inner), _):
          $0.read(inner, from: try object.nestedUnkeyedContainer(forKey: key))
        }
      }
    }
  }

  /// Stops after one call past the end, where Foundation's index may go on growing.
  private mutating func read(_ shape: Shape, from container: any UnkeyedDecodingContainer) {
    var array = container
    var isPastEnd = false
    for _ in 0..<(array.count ?? 0) + 2 where !isPastEnd {
      isPastEnd = array.isAtEnd
      lines.append("\(describe(array.codingPath)): \(array.currentIndex), \(array.isAtEnd)")
      let choice = random.number(0...5)
      attempt {
        switch (shape, choice) {
        case (_, 0): $0.read(shape, from: try array.superDecoder())
        case (_, 1): $0.note(try array.decodeNil())
        case (.leaf(let leaf), 2): $0.note(try array.decodeIfPresent(leaf.type))
        case (.leaf(let leaf), _): $0.note(try array.decode(leaf.type))
        case (.object(let inner), _):
          $0.read(inner, from: try array.nestedContainer(keyedBy: AnyCodingKey.self))
        case (.array(let inner), _): $0.read(inner, from: try array.nestedUnkeyedContainer())
        }
      }
    }
  }

  private mutating func note(_ value: Any?) {
    switch value {
    case let date as Date: lines.append("\(date.timeIntervalSinceReferenceDate)")
    case let data as Data: lines.append("\(Array(data))")
    default: lines.append(String(describing: value))
    }
  }

  private mutating func attempt(_ body: (inout Transcript) throws -> Void) {
    do { try body(&self) } catch {
      let failure = Failure(error)
      // Until it reaches the top, Foundation's error for a number that is out of range is of a
      // private type, with no path.
      let isCorrupted = failure.kind == "dataCorrupted" || failure.kind == "other"
      lines.append(isCorrupted ? "dataCorrupted" : failure.summary)
    }
  }
}
