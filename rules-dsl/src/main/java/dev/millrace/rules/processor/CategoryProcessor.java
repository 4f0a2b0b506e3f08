package dev.millrace.rules.processor;

import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.query.QueryReading.Subject;
import java.util.List;

/** Writes the name of the first category whose query matches the log. */
record CategoryProcessor(List<Category> categories, Target target) implements Processor {
    private record Category(Condition filter, String name) {}

    static Processor compile(Definition definition, Compilation compilation) {
        List<Category> categories = definition.objects("categories").stream()
                .map(category ->
                        new Category(FilterQueries.read(category, Subject.LOGS).toCondition(), category.text("name")))
                .toList();
        return new CategoryProcessor(categories, Target.read(definition, "target"));
    }

    @Override
    public boolean process(Event event, Context context) {
        for (int i = 0; i < categories.size(); i++) {
            Category category = categories.get(i);
            if (category.filter().test(event)) {
                target.write(event, category.name());
                event.noteLookedUp(category.name());
                return true;
            }
        }
        return false;
    }
}
