import Foundation
import StreamingJSON

/// Times both decoders on one document, prints a row, and says whether the goal was met.
///
/// The two take turns, so that a noisy machine slows both. Each figure is the best of five runs,
/// in CPU time, and includes making the decoder but not freeing the last result.
func compare<Value: Decodable & Equatable>(
  _ name: String, _ type: Value.Type, _ data: Data, goal: Double, repeats: Int = 1,
  keys: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys
) throws -> Bool {
  var foundation: [Double] = []
  var streaming: [Double] = []
  for _ in 0..<5 {
    let expected = try time(repeats: repeats, into: &foundation) {
      let decoder = JSONDecoder()
      decoder.keyDecodingStrategy = keys
      return try decoder.decode(type, from: data)
    }
    let found = try time(repeats: repeats, into: &streaming) {
      let decoder = StreamingJSONDecoder()
      decoder.keyDecodingStrategy = keys
      return try decoder.decode(type, from: data)
    }
    guard found == expected else { fatalError("the decoders disagree about \(name)") }
  }
  let (theirs, ours) = (foundation.min() ?? .nan, streaming.min() ?? .nan)
  let isMet = theirs / ours >= goal
  printRow(
    name, "\(data.count)", String(format: "%.4g", theirs), String(format: "%.4g", ours),
    String(format: "%.2f", theirs / ours), "\(goal) \(isMet ? "met" : "MISSED")")
  return isMet
}

func printRow(_ cells: String...) {
  print(cells.map { $0.padding(toLength: 16, withPad: " ", startingAt: 0) }.joined())
}

/// Adds the milliseconds that one call took to `times`.
private func time<Value>(
  repeats: Int, into times: inout [Double], _ body: () throws -> Value
) rethrows -> Value {
  let start = clock()
  for _ in 1..<repeats { _ = try body() }
  let value = try body()
  times.append(Double(clock() - start) / Double(CLOCKS_PER_SEC) * 1000 / Double(repeats))
  return value
}
