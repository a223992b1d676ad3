import CharacterGraphSupport

/// Writes a graph as a stream of JSON values, in any order:
///
///     {"id": "n0", "name": "Ann", "attributes": {"age": 30}}
///     {"source": "n0", "target": "n1", "directed": true, "attributes": {}}
///     {"unread": "hyperedges"}
///
/// Each goes on the line that it had in the input, so that a later error names the right one.
package final class GraphWriter {
  private var output = FlatArray<UInt8>()
  private var consumed = 0
  private var line = 1
  private var omissions: Set<String> = []

  /// - Parameter own: What the format says of the node itself, beside its attributes.
  package func node(
    _ id: String, name: String?, own: Fields = Fields(), _ fields: Fields, line: Int
  ) {
    move(to: line)
    write(#"{"id":"#, id)
    if let name { write(#","name":"#, name) }
    if !own.isEmpty {
      output.append(UInt8(ascii: ","))
      own.write(onto: &output)
    }
    end(with: fields)
  }

  package func link(
    _ source: String, _ target: String, isDirected: Bool, relation: String? = nil,
    _ fields: Fields, line: Int
  ) {
    move(to: line)
    write(#"{"source":"#, source)
    write(#","target":"#, target)
    output.append(isDirected ? Bytes(#","directed":true"#) : Bytes(#","directed":false"#))
    if let relation { write(#","relation":"#, relation) }
    end(with: fields)
  }

  /// Says, once, that a part of the input is left out.
  package func omit(_ part: String) {
    guard omissions.count < 20, omissions.insert(part).inserted else { return }
    write(#"{"unread":"#, Wording.clipped(part))
    output.append(UInt8(ascii: "}"))
  }

  var unread: Int { output.count - consumed }

  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    let count = min(unread, buffer.count)
    buffer.copyMemory(from: .init(output.bytes.part(consumed..<consumed + count).buffer))
    consumed += count
    if consumed >= unread {
      output.removeFirst(consumed)
      consumed = 0
    }
    return count
  }

  private func move(to target: Int) {
    guard target > line else { return }
    output.append(repeating: 0x0A, count: target - line)
    line = target
  }

  private func write(_ prefix: StaticString, _ text: String) {
    output.append(Bytes(prefix))
    text.withBytes { Escapes.quote($0, onto: &output) }
  }

  private func end(with fields: Fields) {
    output.append(Bytes(#","attributes":{"#))
    fields.write(onto: &output)
    output.append(Bytes("}}"))
  }
}
