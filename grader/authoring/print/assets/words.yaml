# These are the labels that grader itself puts on a printed page. Every list has the order of the English one.
en: [Problem, Time limit, Memory limit, Input file, Output file, Input, Output, Sample input, Sample output,
     Sample interaction, Read, Write, Pass, Interaction, Constraints, Scoring, Example, Examples, Explanation, Note, Implementation]
ar: [المسألة, حد الوقت, حد الذاكرة, ملف الإدخال, ملف الإخراج, الإدخال, الإخراج, مثال الإدخال, مثال الإخراج,
     مثال التفاعل, قراءة, كتابة, الجولة, التفاعل, القيود, التقييم, مثال, أمثلة, الشرح, ملاحظة, التنفيذ]
de: [Aufgabe, Zeitlimit, Speicherlimit, Eingabedatei, Ausgabedatei, Eingabe, Ausgabe, Beispieleingabe, Beispielausgabe,
     Beispielinteraktion, Lesen, Schreiben, Durchlauf, Interaktion, Beschränkungen, Bewertung, Beispiel, Beispiele, Erklärung,
     Hinweis, Implementierung]
es: [Problema, Límite de tiempo, Límite de memoria, Archivo de entrada, Archivo de salida, Entrada, Salida, Ejemplo de entrada,
     Ejemplo de salida, Ejemplo de interacción, Lectura, Escritura, Pasada, Interacción, Restricciones, Puntuación, Ejemplo,
     Ejemplos, Explicación, Nota, Implementación]
fa: [مسئله, محدودیت زمان, محدودیت حافظه, فایل ورودی, فایل خروجی, ورودی, خروجی, ورودی نمونه, خروجی نمونه,
     تعامل نمونه, خواندن, نوشتن, دور, تعامل, محدودیت‌ها, امتیازدهی, مثال, مثال‌ها, توضیح, نکته, پیاده‌سازی]
fr: [Problème, Limite de temps, Limite de mémoire, Fichier d’entrée, Fichier de sortie, Entrée, Sortie, Exemple d’entrée,
     Exemple de sortie, Exemple d’interaction, Lecture, Écriture, Passe, Interaction, Contraintes, Barème, Exemple, Exemples,
     Explication, Remarque, Implémentation]
it: [Problema, Limite di tempo, Limite di memoria, File di input, File di output, Dati di input, Dati di output, Input di esempio,
     Output di esempio, Interazione di esempio, Lettura, Scrittura, Passaggio, Interazione, Assunzioni, Punteggio, Esempio, Esempi,
     Spiegazione, Nota, Implementazione]
ja: [問題, 実行時間制限, メモリ制限, 入力ファイル, 出力ファイル, 入力, 出力, 入力例, 出力例,
     入出力例, 読み込み, 書き出し, 実行, インタラクション, 制約, 配点, 例, 例, 説明, 注意, 実装]
ko: [문제, 시간 제한, 메모리 제한, 입력 파일, 출력 파일, 입력, 출력, 예제 입력, 예제 출력,
     예제 상호작용, 읽기, 쓰기, 실행, 상호작용, 제한, 채점, 예제, 예제, 설명, 참고, 구현]
pl: [Zadanie, Limit czasu, Limit pamięci, Plik wejściowy, Plik wyjściowy, Wejście, Wyjście, Przykładowe wejście,
     Przykładowe wyjście, Przykładowa interakcja, Odczyt, Zapis, Przebieg, Interakcja, Ograniczenia, Ocenianie, Przykład, Przykłady,
     Wyjaśnienie, Uwaga, Implementacja]
pt: [Problema, Limite de tempo, Limite de memória, Arquivo de entrada, Arquivo de saída, Entrada, Saída, Exemplo de entrada,
     Exemplo de saída, Exemplo de interação, Leitura, Escrita, Passagem, Interação, Restrições, Pontuação, Exemplo, Exemplos,
     Explicação, Nota, Implementação]
ru: [Задача, Ограничение по времени, Ограничение по памяти, Входной файл, Выходной файл, Входные данные, Выходные данные,
     Пример ввода, Пример вывода, Пример взаимодействия, Чтение, Запись, Запуск, Протокол взаимодействия, Ограничения,
     Система оценки, Пример, Примеры, Пояснение, Примечание, Реализация]
sv: [Problem, Tidsgräns, Minnesgräns, Indatafil, Utdatafil, Indata, Utdata, Exempelindata, Exempelutdata,
     Exempelinteraktion, Läs, Skriv, Omgång, Interaktion, Begränsningar, Poängsättning, Exempel, Exempel, Förklaring, Anmärkning,
     Implementation]
uk: [Задача, Обмеження часу, Обмеження пам’яті, Вхідний файл, Вихідний файл, Вхідні дані, Вихідні дані,
     Приклад вводу, Приклад виводу, Приклад взаємодії, Читання, Запис, Запуск, Протокол взаємодії, Обмеження,
     Оцінювання, Приклад, Приклади, Пояснення, Примітка, Реалізація]
zh: [题目, 时间限制, 内存限制, 输入文件, 输出文件, 输入格式, 输出格式, 样例输入, 样例输出,
     交互样例, 读入, 写出, 轮次, 交互方式, 数据范围, 评分方式, 样例, 样例, 样例解释, 提示, 实现细节]
