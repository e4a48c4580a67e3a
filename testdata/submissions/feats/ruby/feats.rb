require_relative "helper"

case gets.chomp
when "recurse" then exit(1) if depth(500_000) != 500_000
when "hoard" then Array.new(1000) { "x" * 2**20 }
when "grab" then "x" * 2**40
when "throw" then raise "thrown"
end
puts "done"
