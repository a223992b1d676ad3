extension StreamingJSONDecoder {
  /// A key as `convertFromSnakeCase` spells it.
  package static func camelCase(_ key: String) -> String { ValueDecoder.camelCase(key) }
}
