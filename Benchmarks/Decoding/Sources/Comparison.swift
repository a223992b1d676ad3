import Foundation
import StreamingJSON

/// Times both decoders on one document, and prints a row.
///
/// The two take turns, so that a noisy machine slows both, and each result is freed before the next
/// run, so that both find the heap alike. Each figure is the best of five runs, in CPU time.
func compare<Value: Decodable & Equatable>(
  _ name: String, _ type: Value.Type, _ data: Data, repeats: Int = 1,
  keys: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys
) throws {
  func foundation() throws -> Value {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = keys
    return try decoder.decode(type, from: data)
  }
  func streaming() throws -> Value {
    let decoder = StreamingJSONDecoder()
    decoder.keyDecodingStrategy = keys
    return try decoder.decode(type, from: data)
  }
  var (theirs, ours) = (Double.infinity, Double.infinity)
  for _ in 0..<5 {
    theirs = min(theirs, try milliseconds(repeats: repeats, foundation))
    ours = min(ours, try milliseconds(repeats: repeats, streaming))
  }
  guard try streaming() == foundation() else { fatalError("the decoders disagree about \(name)") }
  printRow(
    name, "\(data.count)", String(format: "%.4g", theirs), String(format: "%.4g", ours),
    String(format: "%.2f", theirs / ours))
}

func printRow(_ cells: String...) {
  print(cells.map { $0.padding(toLength: 16, withPad: " ", startingAt: 0) }.joined())
}

/// The time of one call, without that of freeing the last result.
private func milliseconds<Value>(repeats: Int, _ body: () throws -> Value) rethrows -> Double {
  let start = clock()
  for _ in 1..<repeats { _ = try body() }
  let end = withExtendedLifetime(try body()) { clock() }
  return Double(end - start) / Double(CLOCKS_PER_SEC) * 1000 / Double(repeats)
}
