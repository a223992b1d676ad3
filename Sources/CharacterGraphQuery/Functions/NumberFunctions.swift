import CharacterGraphSupport

extension Function {
  static let numeric: [Function] = [
    Function("abs", .number, gives: .number) {
      $0.first.asFloat.sign == .minus ? try $0.first.negated() : $0.first
    },
    Function("sign", .number, gives: .integer) {
      .integer($0.first.asFloat > 0 ? 1 : $0.first.asFloat < 0 ? -1 : 0)
    },
    Function("round", .number, .integer, optional: 1, gives: .float) {
      .float($0.first.asFloat.rounded(toPlaces: $0.second.asInt))
    },
    Function("isNaN", .number, gives: .bool) { .bool($0.first.asFloat.isNaN) },
    Function("rand", gives: .float, isRandom: true) { _ in .float(.random(in: 0..<1)) },
    Function("pi", gives: .float) { _ in .float(.pi) },
    Function("e", gives: .float) { _ in .float(Math.exponential(1)) },
    Function("atan2", .number, .number, gives: .float) {
      .float(Math.angle(y: $0.first.asFloat, x: $0.second.asFloat))
    },
    real("ceil") { $0.rounded(.up) },
    real("floor") { $0.rounded(.down) },
    real("sqrt") { $0.squareRoot() },
    real("exp", Math.exponential),
    real("log", Math.naturalLogarithm),
    real("log10", Math.commonLogarithm),
    real("sin", Math.sine),
    real("cos", Math.cosine),
    real("tan", Math.tangent),
    real("cot") { 1 / Math.tangent($0) },
    real("asin", Math.arcsine),
    real("acos", Math.arccosine),
    real("atan") { Math.angle(y: $0, x: 1) },
    real("haversin") { (1 - Math.cosine($0)) / 2 },
    real("degrees") { $0 * 180 / .pi },
    real("radians") { $0 * .pi / 180 },
  ]

  private static func real(_ name: String, _ body: @escaping @Sendable (Double) -> Double)
    -> Function
  {
    Function(name, .number, gives: .float) { .float(body($0.first.asFloat)) }
  }
}

extension Double {
  /// To a whole number, a half goes up. To decimal places, it goes away from zero.
  fileprivate func rounded(toPlaces places: Int) -> Double {
    guard places != 0 else { return self - rounded(.down) >= 0.5 ? rounded(.up) : rounded(.down) }
    // Moving the point in the text is exact where multiplying is not: 1.005 rounds to 1.01.
    func shifted(_ number: Double, by places: Int) -> Double? {
      let parts = number.description.split(separator: "e")
      let exponent = parts.dropFirst().first.flatMap { Int($0) } ?? 0
      return Double("\(parts[0])e\(exponent + places)").flatMap { $0.isFinite ? $0 : nil }
    }
    let places = max(-400, min(places, 400))
    return shifted(self, by: places).flatMap { shifted($0.rounded(), by: -places) } ?? self
  }
}
