import CharacterGraphSupport

/// Writes a graph as one JSON document, with its nodes and links in the order that they came:
///
///     {"chargraph.format": "GML", "elements": [
///       {"id": "n0", "attributes": {"name": "Ann", "age": 30}},
///       {"source": "n0", "target": "n1", "directed": true, "attributes": {}}],
///      "omitted": ["the drawing"]}
///
/// Each goes on the line that it had in the input, so that a later error names the right one.
/// An export that comes back has `exportedNodes` and `exportedLinks` in place of `elements`.
package final class GraphWriter {
  /// The document's first key.
  package static let formatKey = "chargraph.format"

  private enum List: String { case elements, exportedNodes, exportedLinks }

  /// Whether the input is an export of ours, whose ids and kinds are as they were stored.
  package var isExport = false
  private var output = FlatArray<UInt8>()
  private var consumed = 0
  private var line = 1
  private var openList: List?
  private var omissions: [String] = []

  init(format: String) { write("{\"\(Self.formatKey)\":\(format.jsonText)") }

  /// - Parameter label: It is the name, unless the fields have one.
  package func node(_ id: String, label: String?, _ fields: consuming Fields, line: Int) {
    if let label { fields[fields["name"] == nil ? "name" : "label"] = .text(label) }
    begin(in: .elements, line: line)
    write(#"{"id":"#, id)
    end(with: fields)
  }

  /// - Parameter own: Its name, kind and so on, under the keys that an export has for them.
  package func exportedNode(_ id: String, own: Fields, _ fields: Fields, line: Int) {
    begin(in: .exportedNodes, line: line)
    write(#"{"id":"#, id)
    if !own.isEmpty { output.append(UInt8(ascii: ",")) }
    own.write(onto: &output)
    end(with: fields)
  }

  package func link(
    _ source: String, _ target: String, isDirected: Bool, relation: String? = nil,
    _ fields: Fields, line: Int
  ) {
    begin(in: isExport ? .exportedLinks : .elements, line: line)
    write(#"{"source":"#, source)
    write(#","target":"#, target)
    output.append(isDirected ? Bytes(#","directed":true"#) : Bytes(#","directed":false"#))
    if let relation { write(#","relation":"#, relation) }
    end(with: fields)
  }

  /// Notes that a part of the input is left out.
  package func omit(_ part: String) {
    guard omissions.count < 20, case let part = Wording.clipped(part), !omissions.contains(part)
    else { return }
    omissions.append(part)
  }

  func finish() {
    write((openList == nil ? #","elements":["# : "") + #"],"omitted":"# + omissions.jsonText + "}")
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

  private func begin(in list: List, line target: Int) {
    if list == openList {
      output.append(UInt8(ascii: ","))
    } else {
      write((openList == nil ? "" : "]") + ",\"\(list.rawValue)\":[")
      openList = list
    }
    output.append(repeating: 0x0A, count: max(target - line, 0))
    line = max(line, target)
  }

  private func write(_ json: String) { json.withBytes { output.append($0) } }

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
