#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

/// The C library's functions of real numbers. Angles are in radians.
package enum Math {
  package static func power(_ base: Double, _ exponent: Double) -> Double { pow(base, exponent) }
  package static func exponential(_ number: Double) -> Double { exp(number) }
  package static func naturalLogarithm(_ number: Double) -> Double { log(number) }
  package static func commonLogarithm(_ number: Double) -> Double { log10(number) }
  package static func sine(_ angle: Double) -> Double { sin(angle) }
  package static func cosine(_ angle: Double) -> Double { cos(angle) }
  package static func tangent(_ angle: Double) -> Double { tan(angle) }
  package static func arcsine(_ number: Double) -> Double { asin(number) }
  package static func arccosine(_ number: Double) -> Double { acos(number) }
  /// `atan2`.
  package static func angle(y: Double, x: Double) -> Double { atan2(y, x) }
}
