import Foundation
import StreamingJSON

/// What a stream gave, as text: its elements and envelope, then its error.
private struct Outcome: Equatable {
  var elements: [String] = []
  var envelope: String?
  var error: String?
}

/// The way in which the input is cut must change nothing, not even an error's place.
func checkStreaming(_ data: Data, whole: JSONValue?) {
  let layouts: [(JSONLayout, [JSONValue]?)] = [
    (.lines, whole.map { [$0] }), (.array, whole?.array),
    (.array(at: "results", keepingEnvelope: data.count % 2 == 0), whole?["results"]?.array),
  ]
  let done = DispatchSemaphore(value: 0)
  Task.detached {
    for (layout, expected) in layouts {
      let uncut = await stream(data, in: layout, chunkSize: data.count + 1)
      let cut = await stream(data, in: layout, chunkSize: 1 + data.count % 7 + data.count / 16)
      guard cut == uncut else { fatalError("\(cut) differs from \(uncut)") }
      guard let expected else { continue }
      precondition(uncut.error == nil && uncut.elements == expected.map(\.json), "a stream misread")
    }
    done.signal()
  }
  done.wait()
}

private func stream(_ data: Data, in layout: JSONLayout, chunkSize: Int) async -> Outcome {
  let chunks = AsyncStream<Data> { stream in
    for start in stride(from: 0, to: data.count, by: chunkSize) {
      stream.yield(data[start...].prefix(chunkSize))
    }
    stream.finish()
  }
  let elements = StreamingJSONDecoder().asyncElements(of: JSONValue.self, in: layout, from: chunks)
  var outcome = Outcome()
  do {
    for try await element in elements { outcome.elements.append(element.json) }
    outcome.envelope = try await elements.envelope(JSONValue.self).json
  } catch {
    guard let location = (error as? DecodingError)?.jsonLocation else { fatalError("\(error)") }
    outcome.error = location.description
  }
  return outcome
}
