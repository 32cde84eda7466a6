package dev.gatun.dataset;

import dev.gatun.file.InputFile;
import dev.gatun.type.Value;
import java.util.List;

/**
 * One of a dataset's files.
 *
 * @param name for the user, which for a spooled pipe is not its path
 * @param constants its values of the columns that come from its path
 */
record DataFile(InputFile file, String name, List<Value> constants) {}
