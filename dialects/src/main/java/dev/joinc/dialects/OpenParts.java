package dev.joinc.dialects;

import static java.util.Objects.requireNonNull;

import dev.joinc.compiler.plan.Condition;
import dev.joinc.compiler.plan.Scan;
import dev.joinc.compiler.plan.Source;
import dev.joinc.compiler.plan.Unbound;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** The parts of a scan that wait for values, each once. */
final class OpenParts {
    final List<Unbound> predicates = new ArrayList<>();
    final List<Source.ViewParameter> viewParameters = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> indexes = new IdentityHashMap<>(4);

    OpenParts(Scan scan) {
        add(scan);
    }

    /** The place of a predicate or a view's parameter in its list. */
    int indexOf(Object part) {
        return requireNonNull(indexes.get(part));
    }

    private void add(Scan scan) {
        for (Source.ViewParameter parameter : scan.source().viewParameters()) {
            addOnce(parameter, viewParameters);
        }
        add(scan.filter());
        for (Scan.Join join : scan.joins()) {
            add(join.parent());
        }
    }

    private void add(Condition condition) {
        if (condition instanceof Unbound predicate) {
            addOnce(predicate, predicates);
        } else if (condition instanceof Condition.Exists exists) {
            add(exists.scan());
        } else {
            condition.terms().forEach(this::add);
        }
    }

    private <T> void addOnce(T part, List<T> list) {
        if (indexes.putIfAbsent(part, list.size()) == null) {
            list.add(part);
        }
    }
}
