import StreamingJSON

/// The text of a pattern query, with the values of its parameters.
package struct PatternMatch: Sendable, Hashable {
  package let text: String
  let parameters: [String: JSONValue]

  package init(_ text: String, parameters: [String: JSONValue] = [:]) {
    self.text = text
    self.parameters = parameters
  }
}
