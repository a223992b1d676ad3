PREFIX ?= /usr/local
BINARY := .build/release/chargraph

.PHONY: demo test sanitize release lint docs install package bench setup clean

# Import a sample into a scratch database, and ask it two questions.
demo: setup
	swift build --product chargraph
	@set -e; scratch=$$(mktemp -d); trap 'rm -r "$$scratch"' EXIT; \
	export CHARGRAPH_DB="$$scratch/demo.db"; \
	for call in 'import Resources/cartoons.json' 'friends "Daffy Duck"' studios; do \
	  printf '\n$$ chargraph %s\n' "$$call"; eval ".build/debug/chargraph $$call"; \
	done

test: setup
	swift test $(SWIFT_FLAGS)

# The Swift runtime keeps its caches for good, which the leak check would report. The check for use
# after return moves variables off the stack, where the decoder measures the room that is left.
sanitize: setup
	swift test --quiet --scratch-path .build/thread --sanitize=thread
	ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0 \
	  swift test --quiet --scratch-path .build/address --sanitize=address -Xswiftc -DLARGE_FRAMES

release: setup
	@Scripts/require g++
	@Scripts/release

lint:
	swift format lint --strict --parallel $$(git ls-files --cached --others --exclude-standard '*.swift')
	Scripts/check_layers.py

docs: setup
	swift build
	Scripts/check-docs

install: release
	Scripts/install $(BINARY) "$(DESTDIR)$(PREFIX)"

package: release
	Scripts/package $(BINARY) .build/package

# The figures of docs/performance.md. It takes about half an hour.
bench: release
	Benchmarks/run $(BINARY)

setup:
	@Scripts/require libsqlite3-dev zlib1g-dev libexpat1-dev

clean:
	rm -rf .build
